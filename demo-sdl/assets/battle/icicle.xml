<animation name='icicle' fps='20'>
  <atlas file='effects.plist'/>
  <action name='default' fps='16'><frame name='icicle_%03d.png' to='1'/></action>
</animation>
