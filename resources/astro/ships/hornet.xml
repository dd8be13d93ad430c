<?xml version="1.0" encoding="UTF-8"?>
<ship version="1" name="Hornet" colour="#ffc627">
  <hull mirror="true">
    <!-- Head -->
    <polygon points="19,0,0 10,4,0 10,0,3.5"/>
    <polygon points="10,0,3.5 10,4,0 3,3,0 3,0,4.5" colour="#ff5b2e" glow="true"/>
    <!-- Striped body -->
    <polygon points="3,0,4.5 3,3,0 -2,5.5,0 -2,0,5"/>
    <polygon points="-2,0,5 -2,5.5,0 -6,5.5,0 -6,0,4.8" colour="#3a3d4a"/>
    <polygon points="-6,0,4.8 -6,5.5,0 -10,4.5,0 -10,0,4"/>
    <polygon points="-10,0,4 -10,4.5,0 -14,2.5,0 -14,0,2" colour="#3a3d4a"/>
    <polygon points="-14,0,2 -14,2.5,0 -14,0,-2" colour="#ffe38a" glow="true"/>
    <polygon points="19,0,0 10,4,0 -6,5.5,0 -14,2.5,0 -14,0,-2" colour="#3a3d4a"/>
    <!-- Forward-swept wing and its gun -->
    <polygon points="0,4,1 3,14,2.5 -3,15,2.5 -9,4.5,1"/>
    <polygon points="-3,15,2.5 -9,4.5,1 -11.5,4.5,0 -6,15,1.5" colour="#8c92a6"/>
    <polygon points="14,14.5,2 0,13,2 -8,15,2 0,15,4" colour="#dfe3ee"/>
    <polygon points="14,14.5,2 0,17,2 -8,15,2 0,15,4" colour="#8c92a6"/>
  </hull>
  <exhaust at="-15,0,0" colour="#ffd24d"/>
  <exhaust at="-8,15,2" colour="#ff7b2e" mirror="true"/>
</ship>
