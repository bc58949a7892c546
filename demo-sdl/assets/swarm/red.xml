<animation name='red' fps='20'>
  <action name='default' ><frame name='red.png' count='4'><box name='hull' x='-20' y='-6' width='40' height='12'/></frame></action>
</animation>
