<animation name='glow' fps='20'>
  <atlas file='effects.plist'/>
  <action name='default' fps='16'><frame name='glow_%03d.png' to='8'/></action>
</animation>
