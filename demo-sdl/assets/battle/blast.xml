<animation name='blast' fps='20'>
  <atlas file='effects.plist'/>
  <action name='default' fps='16'><frame name='blast_%03d.png' to='8'/></action>
</animation>
