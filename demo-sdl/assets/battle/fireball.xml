<animation name='fireball' fps='20'>
  <atlas file='effects.plist'/>
  <action name='default' fps='16'><frame name='fireball_%03d.png' to='4'/></action>
</animation>
