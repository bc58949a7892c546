<animation name="archer" fps="10" anchor="0.5 0">
  <atlas file="archer.plist"/>
  <action name="idle" mode="ping-pong"><frame name="idle_%02d.png" from="1" to="3" gaps="true"/></action>
  <action name="attack" mode="once" next="idle">
    <frame name="a.png" hold="2"><box name="body" x="-8" y="0" width="16" height="30"/></frame>
    <frame name="b.png" duration="0.25"><marker name="shoot" payload="1"/><part name="bow.png" x="4" rotation="30" flip="x"/></frame>
  </action>
  <action name="burst" mode="despawn" loops="2"><frame name="strip.png" count="4" columns="2"/><frame name="c.png" rect="0 0 8 8"/></action>
  <action name="blink" mode="restore"><frame name="d.png" loose="true"/></action>
</animation>
