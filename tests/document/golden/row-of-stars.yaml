start:
  map:
    - ***
    - ...
