<GameFile>
  <PropertyGroup Name='banner' Type='Node' Version='3.10.0.0'/>
  <Content><Content>
    <Animation Duration='84' Speed='1'>
      <Timeline ActionTag='1' Property='Alpha'>
        <Frame FrameIndex='0' Value='0'><EasingData Type='0'/></Frame>
        <Frame FrameIndex='8' Value='255'><EasingData Type='0'/></Frame>
        <Frame FrameIndex='70' Value='255'><EasingData Type='0'/></Frame>
        <Frame FrameIndex='84' Value='0'><EasingData Type='0'/></Frame>
      </Timeline>
      <Timeline ActionTag='1' Property='Position'>
        <Frame FrameIndex='0' X='0' Y='-40'><EasingData Type='26'/></Frame>
        <Frame FrameIndex='18' X='0' Y='0'><EasingData Type='0'/></Frame>
        <Frame FrameIndex='70' X='0' Y='0'><EasingData Type='4'/></Frame>
        <Frame FrameIndex='84' X='0' Y='40'><EasingData Type='0'/></Frame>
      </Timeline>
      <Timeline ActionTag='2' Property='Scale'>
        <Frame FrameIndex='0' X='0' Y='1'><EasingData Type='26'/></Frame>
        <Frame FrameIndex='18' X='1' Y='1'><EasingData Type='0'/></Frame>
      </Timeline>
      <Timeline ActionTag='3' Property='Position'>
        <Frame FrameIndex='0' X='0' Y='0'><EasingData Type='26'/></Frame>
        <Frame FrameIndex='18' X='-345' Y='6'><EasingData Type='0'/></Frame>
      </Timeline>
      <Timeline ActionTag='3' Property='RotationSkew'>
        <Frame FrameIndex='4' X='0' Y='0'><EasingData Type='8'/></Frame>
        <Frame FrameIndex='40' X='-360' Y='-360'><EasingData Type='0'/></Frame>
      </Timeline>
      <Timeline ActionTag='4' Property='Position'>
        <Frame FrameIndex='0' X='0' Y='0'><EasingData Type='26'/></Frame>
        <Frame FrameIndex='18' X='345' Y='6'><EasingData Type='0'/></Frame>
      </Timeline>
      <Timeline ActionTag='4' Property='RotationSkew'>
        <Frame FrameIndex='4' X='0' Y='0'><EasingData Type='8'/></Frame>
        <Frame FrameIndex='40' X='360' Y='360'><EasingData Type='0'/></Frame>
      </Timeline>
    </Animation>
    <AnimationList><AnimationInfo Name='pass' StartIndex='0' EndIndex='84'/><AnimationInfo Name='stay' StartIndex='0' EndIndex='60'/></AnimationList>
    <ObjectData Name='banner' ctype='GameNodeObjectData'><Children>
      <AbstractNodeData Name='text' ActionTag='1' ctype='SingleNodeObjectData'><Children>
        <AbstractNodeData Name='ribbon' ActionTag='2' ctype='SpriteObjectData'><AnchorPoint ScaleX='0.5' ScaleY='0.5'/><FileData Type='PlistSubImage' Path='ribbon.png' Plist='interface.plist'/></AbstractNodeData>
        <AbstractNodeData Name='left' ActionTag='3' ctype='SpriteObjectData'><AnchorPoint ScaleX='0.5' ScaleY='0.5'/><Scale ScaleX='0.45' ScaleY='0.45'/><CColor R='255' G='208' B='84'/><FileData Type='PlistSubImage' Path='star.png' Plist='interface.plist'/></AbstractNodeData>
        <AbstractNodeData Name='right' ActionTag='4' ctype='SpriteObjectData'><AnchorPoint ScaleX='0.5' ScaleY='0.5'/><Scale ScaleX='0.45' ScaleY='0.45'/><CColor R='255' G='208' B='84'/><FileData Type='PlistSubImage' Path='star.png' Plist='interface.plist'/></AbstractNodeData>
      </Children></AbstractNodeData>
    </Children></ObjectData>
  </Content></Content>
</GameFile>
