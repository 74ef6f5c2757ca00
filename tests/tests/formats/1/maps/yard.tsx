<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="yard" tilewidth="2" tileheight="2" tilecount="4" columns="2">
 <image source="../textures/tiles.png" width="4" height="4"/>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
