---@meta
-- Annotations for what celfray::registerLua adds in cocos2d-lua. The armature classes have the methods of ccs's.

---@class celfray
---@field Animate celfray.Animate
---@field ActionTimeline celfray.ActionTimeline
---@field FrameAnimation celfray.FrameAnimation
---@field Skeleton celfray.Skeleton
---@field BattleLayer celfray.BattleLayer
---@field Armature ccs.Armature
---@field ArmatureDataManager ccs.ArmatureDataManager
---@field Bone ccs.Bone
---@field Skin ccs.Skin
---@field BatchNode ccs.BatchNode
---@field createNode fun(file: string): cc.Node?, string?
celfray = {}

---@alias celfray.Marker { name: string, payload: string }

---@class celfray.PlayOptions
---@field action? string
---@field loops? integer 0 is endless.
---@field direction? "forward"|"reverse"|"ping_pong"|"ping_pong_reverse"
---@field ending? "hold"|"restore"|"despawn"|"next"
---@field first_frame? integer
---@field last_frame? integer
---@field fade? number In seconds.

---@alias celfray.Play string|celfray.PlayOptions

---@class celfray.Animate: cc.Animate
---@field create fun(class: self, source: cc.Animation|string, action?: string): self?, string?
---@field createForever fun(class: self, source: cc.Animation|string, action?: string): self?, string?
---@field onMarker fun(self: self, callback?: fun(marker: celfray.Marker)): self
---@field onFinished fun(self: self, callback?: fun()): self

---@class celfray.ActionTimeline: ccs.ActionTimeline
---@field create fun(class: self, file: string): self?, string?
---@field setSmooth fun(self: self, smooth: boolean)
---@field setLastFrameCallFunc fun(self: self, callback?: fun())

---@class celfray.Playing
---@field play fun(self: self, play?: celfray.Play): boolean, string?
---@field playUnlessPlaying fun(self: self, play: celfray.Play): boolean, string?
---@field queue fun(self: self, play: celfray.Play): boolean, string?
---@field pose fun(self: self, action: string, seconds: number): boolean, string?
---@field stop fun(self: self): boolean
---@field seek fun(self: self, seconds: number): boolean
---@field setPaused fun(self: self, paused: boolean)
---@field setSpeed fun(self: self, speed: number): boolean
---@field isPlaying fun(self: self): boolean
---@field getActionName fun(self: self): string
---@field getFrame fun(self: self): integer
---@field hasAction fun(self: self, name: string): boolean
---@field getBox fun(self: self, name: string): { x: number, y: number, width: number, height: number }
---@field onMarker fun(self: self, callback?: fun(marker: celfray.Marker))
---@field onFinished fun(self: self, callback?: fun(action: string))

---@class celfray.FrameAnimation: celfray.Playing, cc.Sprite
---@field create fun(class: self, file: string): self?, string?
---@field step fun(self: self, frames?: integer): boolean
---@field seekFrame fun(self: self, frame: integer): boolean
---@field setGroup fun(self: self, group: integer): boolean

---@class celfray.Skeleton: celfray.Playing, cc.Node
---@field create fun(class: self, file: string): self?, string?
---@field playLayer fun(self: self, layer: integer, play: celfray.Play): boolean, string?
---@field stopLayer fun(self: self, layer: integer, fade?: number): boolean
---@field setLayerWeight fun(self: self, layer: integer, weight: number): boolean
---@field setLayerMask fun(self: self, layer: integer, bones: string[]): boolean
---@field chooseSkin fun(self: self, skin: string): boolean, string?
---@field setIkTarget fun(self: self, ik: string, point: { x: number, y: number }): boolean
---@field releaseIkTarget fun(self: self, ik: string): boolean
---@field getBoneTransform fun(self: self, bone: string): table<"a"|"b"|"c"|"d"|"tx"|"ty", number>
---@field setBlendFunc fun(self: self, blend: { src: integer, dst: integer })

---The three that are called every frame get the same table each time.
---@class celfray.Hooks
---@field unitArt? fun(unit: celfray.Unit): string?
---@field artPath? fun(art: string): string
---@field unitAdded? fun(unit: celfray.Unit, holder: cc.Node)
---@field unitUpdated? fun(unit: celfray.Unit, holder: cc.Node)
---@field unitRemoved? fun(unit: integer, holder: cc.Node)
---@field propUpdated? fun(prop: celfray.Prop, holder: cc.Node, sprite?: celfray.FrameAnimation)
---@field propRemoved? fun(prop: integer, holder: cc.Node)
---@field marker? fun(unit: integer, marker: celfray.Marker)
---@field event? fun(event: celfray.Event)
---@field updated? fun(view: celfray.View)
---@field ended? fun(state: celfray.State)

---@class celfray.BattleLayer: cc.Node
---@field create fun(class: self, content: celfray.Content, terms?: celfray.Terms): self?, string?
---@field getBattle fun(self: self): celfray.Battle
---@field setBattle fun(self: self, battle: celfray.Battle) The layer plays on a copy.
---@field watch fun(self: self, replay: celfray.Replay|celfray.Json, content: celfray.Content, tick?: integer): boolean
---@field isWatching fun(self: self): boolean
---@field setHooks fun(self: self, hooks: celfray.Hooks)
---@field addHud fun(self: self): table<"bars"|"numbers"|"portraits"|"buttons", cc.Node>
---@field setArtFacesRight fun(self: self, facesRight: boolean)
---@field setCorpseSeconds fun(self: self, lying: number, fading: number)
---@field setSpeed fun(self: self, speed: number)
---@field getSpeed fun(self: self): number
---@field setPaused fun(self: self, paused: boolean)
---@field isPaused fun(self: self): boolean
---@field getBattleActions fun(self: self): cc.ActionManager
---@field play fun(self: self, unit: integer, action: string): boolean
---@field getHolder fun(self: self, unit: integer): cc.Node?
---@field getArtNode fun(self: self, unit: integer): cc.Node?
---@field getSprite fun(self: self, unit: integer): celfray.FrameAnimation?
---@field createStill fun(self: self, unit: integer, action: string): celfray.FrameAnimation?
