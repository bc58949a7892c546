<animation name='interface' fps='20'>
  <atlas file='interface.plist'/>
  <action name='stun'><frame name='stun.png'/></action>
  <action name='ice'><frame name='ice.png'/></action>
  <action name='root'><frame name='root.png'/></action>
  <action name='silence'><frame name='silence.png'/></action>
  <action name='taunt'><frame name='taunt.png'/></action>
  <action name='charm'><frame name='charm.png'/></action>
  <action name='shield'><frame name='shield.png'/></action>
  <action name='poison'><frame name='poison.png'/></action>
  <action name='blood'><frame name='blood.png'/></action>
  <action name='fire'><frame name='fire.png'/></action>
  <action name='leaf'><frame name='leaf.png'/></action>
  <action name='down'><frame name='down.png'/></action>
  <action name='up'><frame name='up.png'/></action>
  <action name='haste'><frame name='haste.png'/></action>
  <action name='star'><frame name='star.png'/></action>
  <action name='light'><frame name='light.png'/></action>
  <action name='ring'><frame name='ring.png'/></action>
  <action name='ribbon'><frame name='ribbon.png'/></action>
</animation>
