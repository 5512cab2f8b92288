name: a[2Jb
