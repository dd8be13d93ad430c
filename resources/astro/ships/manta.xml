<?xml version="1.0" encoding="UTF-8"?>
<ship version="1" name="Manta" colour="#2fd0c0">
  <hull mirror="true">
    <!-- Back -->
    <polygon points="14,0,0.5 13,4,0 3,6,2 4,0,4.5"/>
    <polygon points="4,0,4.5 3,6,2 -9,5,1 -8,0,3" colour="#1fa39d"/>
    <polygon points="-8,0,3 -9,5,1 -11,1.2,0.5 -21,0,1.5" colour="#15707a"/>
    <polygon points="14,0,0.5 13,4,0 -9,5,1 -11,0,-2" colour="#d5f5f0"/>
    <!-- Horn -->
    <polygon points="13,2.2,0.3 20,3.5,-0.5 12,5.5,0" colour="#eafffb"/>
    <!-- Wing -->
    <polygon points="13,4,0 6,13,0 -2,13,1 3,6,2"/>
    <polygon points="3,6,2 -2,13,1 -5,11,0 -9,5,1" colour="#15707a"/>
    <polygon points="6,13,0 -3,19,2 -5,11,0 -2,13,1" colour="#1fa39d"/>
    <polygon points="-3,19,2 -10,20,4 -4.4,15,1.2" colour="#9dfff0" glow="true"/>
    <!-- Canopy -->
    <polygon points="11,0,2 5,2.4,3.4 4,0,6" colour="#ffe9a8" glow="true"/>
    <polygon points="5,2.4,3.4 0,0,4.2 4,0,6" colour="#e0a93f"/>
  </hull>
  <exhaust at="-10,4,1" colour="#5cffe0" mirror="true"/>
</ship>
