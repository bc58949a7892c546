<animation name='shadow' fps='20'>
  <atlas file='effects.plist'/>
  <action name='default' fps='16'><frame name='shadow_%03d.png' to='4'/></action>
</animation>
