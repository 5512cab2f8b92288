gridrule: 1
name: Life
description: Conway's Game of Life on a torus, from a random soup.

snapshot:
  step: 200
  checksum: xxh3-ab6e0b4c83e2a924

params:
  density: {value: 0.5, range: [0, 1], step: 0.05, doc: "share of cells alive at the start"}

world:
  size: [300, 260]
  edges: wrap
  seed: 11
  background: dead

species:
  dead:
    glyph: "."
    rules:
      - when: (= (count alive) 3)
        do: (become alive)
    events:
      click:
        - (become alive)
  alive:
    glyph: O
    colour: gold
    rules:
      - when: (not (in (count alive) [2 3]))
        do: (become dead)
    events:
      click:
        - (become dead)

start:
  - fill: {alive: density}

tests:
  - name: a blinker turns
    world: {size: [5, 5]}
    start:
      - map: [OOO]
    steps: 1
    seed: 0
    expect:
      map: |-
        .....
        ..O..
        ..O..
        ..O..
        .....

state:
  size: [300, 260]
  events: 0
  changed: true
  stopped: false
  layers:
    - {name: world, species: [dead, alive]}
  packed: |-
    KLUv/QRQVGoA6gJNI1SgVnHSHADfi6/RW88lvZzRC+4dDD4+DFmER4jnAZISfQNQnH4WU4G6jN1yhLJV2cQH2lMW3q5Ihl6f
    mv56gLnUnxXC0Hp1G0Xfum+xbHu3TfaWMgUNAhgCIgIbAyZWfdG4eL9vQ2bMxrMmRweJx1VvPFE1K8CxHRMU5ATGTa04GRkl
    uz4rzN4scwNAlTVLPCIiPfgXjL/ASJ5hc3IuCohKahS4heLKgpBNKQLD34HrEoxBTk4fr6Zc5IkVTPx1olPmVWU2Lqc0jjy4
    eGO+neDoGJLwpStxTYXydBatzWUAd8RuRHdDl5ANCPQPV/gWz4VIzVLDsTKrkg3L3pejeujLvgrJzHg0a0WGloPmZPs7PpR4
    06CpYVPyDMcLqzwmAlHmNgA2fdTyxJjxJ5f18o/Hl1hQ9EoS8F69iBQXl5WK1/7BKpWqypeob9CbTuTl682tnthKMZWvmRHk
    0PuVH4CtW008yPUtttkF+Uz9Ko77FrOaOMp51yleCIv4AtcTaZTr0skBrO/dx6WgVT3kWcYz8L4Bfnju3Obm8aSXUDIp786r
    jmCSGizv7D1Zhl2B+KOI9Y4oqB2kDGnyx3UTU3yHURbeDXsi74R7FFCdWVtxuDR6xnqGdtEfwfhAz4GoV1N+IzYdi5knwlje
    Mr8UpOz6JtlFqZh5jd6cQ7HXSp+RTE1xM0Gw6uMwcyuFprMjYlVOD86SImvkQHN/5GTrvPbMyc+dd1aoN5StcE2sFLfy8579
    ekkY2GNWEaqjgmcFrUsOeeszisqegwBD+bmYG/qp91Hid2Ygw6UmmZGontDB8kYvxJxwygYBeC2eDsmgITP17uIzHEMozzRe
    4rwVKWbPV0Uu00zH5h/obqqFVgdWc38zV+tjiFXFAmE6yGAauOztnnjhXWkoi3yk2uRf0gwIM8cjm2bP7M1Dkq44ECtL1tc2
    Jo3qeUfvzDUJu8RzqiskWqIJ+XXCngeQOugLYNUNd3bqMHGVH/YcGD7RmkzvUw0QAftGZeb7MVtnIiJ7X1k1SdXkOg/Z+2MX
    oGQWwWNPy5brwr3zPoZ2/qzg05gXVC67PqkioiWQbeyI+Kpxb9SolbhPzJesEhUDhspUMEO65E0PATzMinCL8QKWXzCZPkN+
    ZZiUJAPHXhvWVAzvURKvqymxOhkhNMEQcdYi3cp8fLiJMCfMneD9iKsaurmZJ3rRU0wguFA+Dwc9RqxaZW70/elpD7pi/tKe
    k3HyW62y1Jm5f/JAZ0149tgncZtFU6Zus2+wqOWVPlS/es6VOErXQ9V/os/pj/A/8HX3pjhfWd9ycLzqByVy+Vj9ccAQcly+
    ZB0MX8Y05KMeb4nOjCQvb4jLG8SdnAcq6RveCYeMEVT3Btv7Nmyw1kBP3BBxeSqnFk1OPbmweKtF8e7oAHtW9tqVg6bkBuFY
    tEWbIB/DKFQpHYlsbUgwfUUmmy4xrhd63GkWaC2IUlCsVnPXzHMaDrWwQ8jB8VHeZLoAhHhz0zX0pog0w3TgFPtGUl1qLwPb
    wB/CJ1H9loKffiaqDjvvo2JFuyAjHdWTc4tICMmB9cmO2qdkF3vUSYq/RslP78tzWFAQ452NsgjnLUK9GD1vJdnBa5mmhgtl
    QLDgIxtm5FUj6MFw7EXB8mTWxbYBLHkFRcvmJEs/Kbm2+WTu11fLsutyYcs6o15im5/rDEp7t0vejReDzOKV8xa50cncUlfY
    03EbomzY+2SPNeQbu0EDBt5WLAB5GrWsdEAqNYheqsluiaFrX+JXgBix0nr/sJ6p0aseug5pTo7YUBFUHQGgPWSdUSKRCC5H
    cX1iGh5exTcTtClBD5WHhiaBvEh1lgSsORQV101nK9yh6Dk/SE0mn2EXysusJWcyJL5jOpvc29WG33BNYWeT3GnqDDN9SEpi
    b/YUeV+5PYflvYfP0dC7ondbgvg7UsGszD0tr2+Jg2ONuebJCJFEPA7yokIyc0fMeVUudp290XW3Au8dPe8a3l90QJT0FmrL
    EJx4s3c95LGrDpsSCgirkb22RHrNWjo23Cb2oKrUDnPSf3hHJOro8oFm3qIgrCLGNcaqe8+mEps2BUX98k7SRyYWVTUKLO+m
    iW5Bx9Pw4aO97GQ2eKiFVYWZjtDq2/P0WXJuTG/zqzdOGrjlMiaBNmVP+DX1kU6Qy6DqfDxLVOsTtzSjbihXWruni4zdjdnn
    LcquqRCskN3BXY4RO0u8sKBnWAhMAap1oNrWMJ622dwe6NPemYOhSMYTKpJIhqtcVgIs8dQJd/8xqQlEGIaCIW4s1vOBENIR
    1VyQA8sRIZ8it2OV85+nbJ6N8+9hPqSzpMccRcztbp5Uyco5zDH3e1GznpkUV26ZF+xUuakpH16U0h4TJOPPk6HlIpfD8sU7
    3g9nRMkoMV72Sp0gmLZUfHWESDdIEe8dYhS7Ws6IOMGUuBCjuTfYw95nqNlFw1W3Tg7zjjS9+Esbyp7vWYXDl/H+OMtRyYA/
    mZWhM0MhdTmLHPBpOEtL+Awu8w9qFR72bqAcPrhXrJv7kHEdtkP1Hrnk0YwW1cwfOj7N+PTNpuzNkFhBEVtn0ZnxSu21F+KO
    mgsXOsTEE4DFX2wq5k5+3tysTo8a0dUzJ3hwVsMzYicWZ2y4NWSmRHCs/JGpReHCzQ1RhZGQFpLtYjtyvOud5XgXs+vypjCw
    GERfpCGRZmVi+/l1h5vHxVpXTOMW5uSaFmU8mo55pGioOI0c0rcNS0GLIDS8jbyiKDOHJxQ6kri+AEWCXq4aT+RdCR9pQux1
    Iya6XWE+IeWER4FmcW/181R+niY7TVB/xAQCd9bRlB92sTsqcExDRJj1eN6thzDCkzMBRshTmSNPUF5ytTdGANX1H1AwCntc
    tMc0zRyS/zhRce2xxsj1wR5FD9avlSt+RM8DatwdrUyPgXHJqaQ/FBNofv6yl4XBtdQwY9REIypEUT7XUO4GJ800QrzH1fw8
    Sajnushk5ZKMxxdYiA6ZhIp3q7p/Jtc1z47LfbrM+Cnt/TynDxa02YImqJJxnEM5jIJIIWSMVNEQpQPCChgEojCSRap8EqDh
    QFxURE46EbKaMCR9cLQ3cOpTG4XoA/hE+MuimslMq6LbyPOcLM6CzBvQVhYBTXP2dIl4XrA2NfDfB5yEIU66lYwXF3wdaUGZ
    jUp5EDmth3WXi14EJOC5qWmcYDaM36OJ7qUaG3kPhKT/7+FMPsmKP3ZfIrDCDlhzZSaCWEuiY29apB7WqrtFFeuN8g6+VLsO
    4TI4VfjwwA7T+HEvkEGc3mWmfbigp6inxndphshwyVVwMyIKg6IWaBzKliOHbuQ70UrLUQfLyd06wIoKMYSl6vgdFo/gRbgO
    EUQdWWwKknMlrwiuKA8DyAn/urJrWbJKfEX4GRtMOZmUIdpCAdoLzH4uZZwSKrmFsNtxM6I6nT2YduBSJGuPceS1rI+BR3TO
    CTo/u6sLMqoDd2VY30Rwh39lF5LGhvi4/IFYLR2OGzFoMRX8s6mwv2utLj4T9GHorMHDaT77ZlgxV+1Vrlf75wGelfYTFFZB
    3gf5xDhxGjXJirkFpS56dhhh5oCbU5xBz0VXz5rZBaIiwlhP9uOqEwRukZ9SB7u9ihHtKk2Q8QQ8qwnLdVZSY0cFF5iKI82V
    xsXEsF9DIZ0eAQ0qpJAi/gb7j1QLFIfCpjwvi3EDSnu7zDDIENntCCamozo+18Qip8A2rDTS6CBPy9mXrOMyYUDFfL3vWZYu
    HD37Jnrc/9cqHMkrsuEXCrAtBUEa3NCmdcOa2cLyF3YVhAYjIDrP9mnQAJZJBwOUI3sK2hdH18OdtIW369qsFQ1TWs+8wZcy
    DTAZkaXNFIQCx8f9DmsvNXlJ1jRDexgq1Pi4BNlKRfLBo1N3sTUy76NrQsAPsoAMxqS1PNagEm1CnUCYR7xB5ly3Lk6Qz78v
    VbAgLyEFFqcrtaun9O5Yzln3O/dyPQks2umeFE/kyjhLV39Pg29ZJJAKtBK6lbYXaqG6A1VTzPKmAtE8IfsBJ09SMmal90Vh
    G0Se50kc7Rs4MRZvseZxJ2F2CCyWg+rzSDEwNhFBltIHYEK8wsD2HkoFMwnmCsm7v6+hAS0dRUAdt3u+OS4OS0qNCdaS1s33
    twMYdSA1l9ej+wwnN1Z8PNp/AX0N5UrxQXVjV6Y6HxZzB4LtvRDWCKGby3SNnRyAbadLxq4E2VOWfF1nXKCGNEdrXO3k+qHe
    PsOxBSvNe9srgDliThgi1tD+HlVnVZnfuOkyDWoEgHQXPSG2lAX7evLVvm+CYpI1EwCZVT5GguyFmKH/GRpiDfQ55s2hNYNG
    haefAicCa0dorsEOh47KVXELhkF6nbKo0mnDSHS9ARRNznAZfW92qWIkbePyNUyspZujkaGaGITMKOISKezwrzxV6CgnXX5y
    RoaA5lAMuxtuKQuJU2s3EDUYRN5EZigN3sJyV18m0M3NZU6yDgSlQHLcHDunarj3T5XOQoMq6IWrAunXDaabtD4RzO6nF1Sa
    HYXUjuO8TmvsJSdL8ito4SfBS12bQOrrJ1OJBRUAJmtlODBxktaABofowI0OOIHB0KLf8iKrxiAXbe0Z75mhOpOlQHtF866g
    /PwHArYGln5C609rvzWyyU4BVABXAE4A0LRqXAFoV0OdT9Kgk180K+qa/LHVfQrcN9FV3iKD5HWTacsgGEKVj3BjJkBi1Z7e
    8cC5zZXEXrFpkVcoGfkfSlKnTqhrbHbg3SyAogg2FKjjg2oHQ1qAKBltPFA4AkbeAVIf0eIX/6JdzpHitgsHi7qfa2VZJX7B
    Ntp1i2m5XlssCj4+I8W84pq+uuDi5NEPkj8vZ6ilKc0BVLjTmrpS57IB2ItgsfnIF2MaO5mV2XOXZ9ZNsMkThuPK7UzZhMrw
    kp5Lqp15Tpvy59DrHNzSJ4c6t+WY62KuT+2YumiCJny0QmyOpN9USEHeccpamBeNR3o3uckzIHIDIKvL4IYSqXPaZo47qjRc
    MubHEak2TzeY05THVe2DkHtvmD0SpAFHPMweNXVkXANTbVG425BTJNhjBUD//HE2UwRGmz7VKGlVN8PjGrDolGahZlIN88lj
    miGwLxwDdajhKDLOIFMlMmFUkg6gAhERkaHqARAgQxayDnDPpNEyU7Mkut8Oo4ikC4ZFPejvgmpHyXF1CnMWVmsm1xfdzdFd
    WWzGXTSawHLmoRJn9hkEANZplNiWXQBcUbLxo75cmd9H38R5cMuO3Z+Nf5iK5QQxpyhYcfSjPlxazCMPZrgVbfWH3QUn7scb
    Ls6YJ8JgSnU3ahA7CfOIAWIImy21DJJ6Af5V1hU9xN8ZD+0jqR2UclvtJsPtx9LrXaa4jhp6YVFGqiHmHJMXd9eSbiWCYo8n
    EQxqEyoP2CfMoejprBdgXCOwRM7PIjS2IUGDs207dlSxj4EIYuebaGZoLvuQIAJpbzSVeGIF37v/XA==
