<animation name='explosion' fps='20'>
  <action name='default' mode='despawn' fps='14'><frame name='explosion.png' count='8'></frame></action>
</animation>
