---@meta celfray
-- Annotations for the Lua language server: add this folder to `workspace.library`.

---@class celfray
---@field version string
---@field rules_version integer The version of the rules that new battles run on.
---@field ticks_per_second integer
local celfray = {}

---JSON text, or a table of the same shape.
---@alias celfray.Json string|table
---@alias celfray.Side "heroes"|"enemies"
---@alias celfray.Outcome "win"|"loss"|"draw"|"time_out"
---@alias celfray.Refusal "over"|"not_fighting"|"no_such_hero"|"dead"|"no_ultimate"|"not_enough_energy"
---| "controlled"|"silenced"|"already_casting"|"no_target"|"out_of_range"|"too_many_commands"
---@alias celfray.EventName "wave"|"action"|"ultimate"|"damage"|"dodge"|"immune"|"heal"|"shield"|"energy"
---| "buff_gained"|"buff_lost"|"shot"|"fizzle"|"push"|"interrupt"|"death"|"summon"|"revive"|"no_room"|"end"
---| "move"|"value"|"capped"|"stacks_lost"

---@class celfray.Terms
---@field seed? integer|string From 2^53, a string of decimal digits. `verify` demands it.
---@field stage? string Default: the first.
---@field lineup? celfray.Json Default: the stage's own heroes.
---@field auto? boolean The heroes cast by themselves. `verify` then demands that throughout.
---@field rules? integer The version of the rules that `verify` demands. Default: any.

---@class celfray.Event
---@field event celfray.EventName
---@field tick integer
---@field source? integer
---@field target? integer
---@field amount integer
---@field life integer The target's, afterwards.
---@field cause? string The skill or the buff behind it.
---@field buff? string The buff that was gained, lost or resisted.
---@field kind? "physical"|"magic"|"pure" For damage, as are the next two.
---@field absorbed? integer
---@field critical? boolean

---@class celfray.State
---@field tick integer
---@field ticks_left integer Of fighting, before the time limit.
---@field wave integer
---@field waves integer
---@field outcome? celfray.Outcome
---@field stars integer
---@field fighting boolean
---@field auto boolean
---@field frozen_by? integer The unit whose ultimate has all else frozen.
---@field ended_by? "work"|"ticks" The limit that has forced a time-out.
---@field rules integer

---How to draw a unit or a prop, by the content's `look`.
---@class celfray.Picture
---@field file? string
---@field clip? string
---@field x number
---@field y number
---@field scale number
---@field mirrored boolean
---@field first_frame? integer
---@field last_frame? integer
---@field loops? boolean
---@field bar_height number

---@class celfray.Unit
---@field id integer
---@field name string
---@field title string
---@field side celfray.Side
---@field state "idle"|"walk"|"attack"|"cast"|"hurt"|"stunned"|"frozen"|"airborne"|"dead"
---@field art string
---@field action string
---@field seconds number Into `action`.
---@field x number
---@field y number
---@field scale number
---@field faces_right boolean
---@field life integer
---@field max_life integer
---@field shield integer
---@field energy integer
---@field max_energy integer
---@field can_cast boolean
---@field in_ultimate boolean
---@field summoned boolean
---@field picture celfray.Picture

---@class celfray.Prop
---@field id integer
---@field kind "shot"|"visual"|"area"
---@field art string
---@field seconds number
---@field x number
---@field y number
---@field to_x number
---@field to_y number
---@field faces_right boolean
---@field progress number From 0 to 1.
---@field radius number
---@field picture celfray.Picture

---@class celfray.Buff
---@field name string
---@field title string
---@field art string
---@field holder integer
---@field stacks integer
---@field ticks_left? integer
---@field value integer

---@class celfray.View: celfray.State
---@field units celfray.Unit[]
---@field props celfray.Prop[]
---@field buffs celfray.Buff[]

---@class celfray.Totals
---@field unit integer
---@field name string
---@field side celfray.Side
---@field damage integer
---@field healing integer
---@field damage_taken integer
---@field kills integer
---@field alive boolean

---One for a replay that cannot be read has only `ok` and `reason`.
---@class celfray.Verdict
---@field ok boolean
---@field reason? string
---@field terms "server"
---@field stage string
---@field lineup table
---@field seed string
---@field rules integer
---@field auto_cast boolean
---@field outcome? celfray.Outcome Only if it holds, as are those below.
---@field winner? celfray.Side|"none"
---@field warnings? string[]
---@field stars? integer
---@field tick? integer
---@field hash? string
---@field totals? celfray.Totals[]

---@alias celfray.StageInfo { name: string, title: string, art: string, waves: integer, width: number }

---@class celfray.Content
---@field hash fun(self: celfray.Content): string
---@field warnings fun(self: celfray.Content): string[]
---@field units fun(self: celfray.Content): { name: string, title: string, role: string, art: string, scale: number }[]
---@field stages fun(self: celfray.Content): celfray.StageInfo[]
---@field battle fun(self: celfray.Content, terms?: celfray.Terms): celfray.Battle
---@field verify fun(self: celfray.Content, replay: celfray.Replay|celfray.Json, terms: celfray.Terms): celfray.Verdict

---@class celfray.Battle
---@field advance fun(self: celfray.Battle, ticks?: integer): celfray.Event[]
---@field run_to_end fun(self: celfray.Battle): celfray.Event[]
---@field cast fun(self: celfray.Battle, hero: integer): boolean, celfray.Refusal?
---@field can_cast fun(self: celfray.Battle, hero: integer): boolean, celfray.Refusal?
---@field set_auto fun(self: celfray.Battle, on: boolean): boolean
---@field is_over fun(self: celfray.Battle): boolean
---@field state fun(self: celfray.Battle): celfray.State
---@field view fun(self: celfray.Battle, ahead?: number): celfray.View The same tables each time, filled again.
---@field stat fun(self: celfray.Battle, unit: integer, name: string): number
---@field totals fun(self: celfray.Battle): celfray.Totals[]
---@field hash fun(self: celfray.Battle): string
---@field clone fun(self: celfray.Battle): celfray.Battle
---@field set_explaining fun(self: celfray.Battle, on: boolean)
---@field explain fun(self: celfray.Battle, event: integer): string For that one of the last step's events.
---@field record fun(self: celfray.Battle): string
---@field record_with_content fun(self: celfray.Battle): string

---@class celfray.Replay
---@field ticks fun(self: celfray.Replay): integer
---@field carried_content fun(self: celfray.Replay): celfray.Content Never use it on a server.
---@field start fun(self: celfray.Replay, content: celfray.Content): celfray.Battle At tick 0.
---@field resume fun(self: celfray.Replay, content: celfray.Content): celfray.Battle Where the recording stops.
---@field play_to fun(self: celfray.Replay, battle: celfray.Battle, tick: integer): celfray.Event[]

---@return celfray.Content
function celfray.sample() end

---@param path string
---@return celfray.Content
function celfray.load(path) end

---@param folder string It has spriteConfig.json and magicConfig.json.
---@return celfray.Content
function celfray.load_classic(folder) end

---@param json celfray.Json
---@param name? string What errors call it.
---@return celfray.Content
function celfray.content(json, name) end

---@param json celfray.Json
---@param name? string What errors call it.
---@return celfray.Replay
function celfray.replay(json, name) end

return celfray
