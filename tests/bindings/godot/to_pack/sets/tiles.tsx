<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" tilecount="3" columns="3">
 <tile id="0" type="wall"/>
 <tile id="1" type="floor"/>
 <tile id="2" type="Door"/>
</tileset>
