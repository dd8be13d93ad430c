<?xml version="1.0" encoding="UTF-8"?>
<ship version="1" name="Mule" colour="#a777f2">
  <hull mirror="true">
    <!-- Cab -->
    <polygon points="18,0,0.5 18,2.5,0.5 13,3,3.5 13,0,3.5" colour="#a8ecff" glow="true"/>
    <polygon points="18,2.5,0.5 12,6,-1 13,3,3.5"/>
    <polygon points="13,0,3.5 13,3,3.5 -9,3,4.5 -9,0,4.5" colour="#ece4fb"/>
    <polygon points="13,3,3.5 12,6,-1 -10,6,-1 -9,3,4.5"/>
    <polygon points="-9,0,4.5 -9,3,4.5 -10,6,-1 -10,0,-1" colour="#4c3f70"/>
    <polygon points="18,0,0.5 18,2.5,0.5 12,6,-1 -10,6,-1 -10,0,-1" colour="#4c3f70"/>
    <!-- Strut -->
    <polygon points="4,5,1 1,10,1 -7,10,1 -7,5,1" colour="#77809a"/>
    <!-- Engine -->
    <polygon points="9,11.5,0 4,8.5,0 4,11.5,4" colour="#ff9c40"/>
    <polygon points="9,11.5,0 4,14.5,0 4,11.5,4" colour="#ff9c40"/>
    <polygon points="4,8.5,0 4,11.5,4 -14,11.5,4 -14,8.5,0"/>
    <polygon points="4,14.5,0 4,11.5,4 -14,11.5,4 -14,14.5,0"/>
    <polygon points="-14,8.5,0 -14,11.5,4 -14,14.5,0 -14,11.5,-2" colour="#9fc4ff" glow="true"/>
    <polygon points="-6,11.5,4 -12,12.5,9 -15,12.5,9 -14,11.5,4" colour="#ece4fb"/>
  </hull>
  <exhaust at="-15,11.5,1" colour="#7fa8ff" mirror="true"/>
</ship>
