<?xml version="1.0" encoding="UTF-8"?>
<!-- Points are x,y,z: forward, left, up. Any unit will do, because every ship is scaled to one size. -->
<ship version="1" name="Dart" colour="#e8edf5">
  <hull mirror="true">
    <!-- Body -->
    <polygon points="22,0,0 2,4.5,0 4,0,3"/>
    <polygon points="4,0,3 2,4.5,0 -12,4.5,0 -11,0,4"/>
    <polygon points="22,0,0 2,4.5,0 -12,4.5,0 -12,0,-2.5" colour="#667085"/>
    <polygon points="-12,4.5,0 -11,0,4 -12,0,-2.5" colour="#ffb454" glow="true"/>
    <!-- Canopy -->
    <polygon points="12,0,1.8 3,2.2,2 2,0,5" colour="#1c3f73"/>
    <polygon points="3,2.2,2 -4,0,3.7 2,0,5" colour="#2f66ad"/>
    <!-- Wing and fin -->
    <polygon points="5,3.5,0.3 -9,13,-1 -14,13,-1 -10,4,0.6"/>
    <polygon points="-9,13,-1 -13,16.5,-0.2 -17,17,0 -14,13,-1" colour="#ff4d3d"/>
    <polygon points="5,3.5,0.5 -9,13,-0.8 -9.5,11,-0.3 1,3.7,0.8" colour="#ff4d3d"/>
    <polygon points="-5,3,1.5 -14,5.5,8 -16,5.5,8 -12,3,1.5" colour="#ff4d3d"/>
  </hull>
  <exhaust at="-13,0,1" colour="#ffb454"/>
</ship>
