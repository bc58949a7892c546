-- What host.cpp runs. `stage` is its clock, camera and log.
local tests = {}

local function equal(got, expected)
    if got ~= expected then error(("got %s, expected %s"):format(tostring(got), tostring(expected)), 2) end
end

local function fails(words, ...)
    local worked, message = pcall(...)
    if worked or not message:find(words, 1, true) then error(("expected %s, got %s"):format(words, message), 2) end
end

local function add(node)
    cc.Director:getInstance():getRunningScene():addChild(node)
    return node
end

local function play_armature(classes)
    local log = {}
    local function note(...) log[#log + 1] = table.concat({ ... }, " ") end
    classes.ArmatureDataManager:getInstance():addArmatureFileInfo("puppet.ExportJson")
    local puppet = add(classes.Armature:create("puppet"))
    puppet:setPosition(60, 90)
    local animation, arm = puppet:getAnimation(), puppet:getBone("arm")
    animation:setMovementEventCallFunc(function(armature, kind, movement)
        note(tostring(armature == puppet), kind, movement)
    end)
    animation:setFrameEventCallFunc(function(bone, event, frame) note(bone:getName(), event, frame) end)
    arm:addDisplay(classes.Skin:createWithSpriteFrameName("torso.png"), 2)
    animation:play("punch", 0, 0)
    for _ = 1, 4 do stage.tick(0.0311) end
    arm:changeDisplayWithIndex(2, true)
    for _ = 1, 8 do stage.tick(0.0311) end
    local picture = stage.picture("lua-" .. tolua.type(puppet))
    note(animation:getMovementCount(), arm:getParentBone():getName(), arm:getDisplayRenderNode():getDisplayName())
    note(("%.2f %.2f"):format(arm:getNodeToArmatureTransform()[13], puppet:getBoundingBox().width))
    note(tostring(puppet:getBoneDic().arm == arm), arm:getDisplayManager():getCurrentDisplayIndex())
    puppet:removeFromParent()
    classes.ArmatureDataManager:getInstance():removeArmatureFileInfo("puppet.ExportJson")
    return table.concat(log, "; "), picture
end

function tests.armatures()
    local log, picture = play_armature(celfray)
    local stock_log, stock_picture = play_armature(ccs)
    equal(log, stock_log)
    assert(log:find("arm hit 6") and picture == stock_picture and picture ~= stage.picture("lua-empty"))

    local share
    local manager = celfray.ArmatureDataManager:getInstance()
    manager:addArmatureFileInfoAsync("puppet.ExportJson", function(done) share = done end)
    local deadline = os.time() + 20
    while not share and os.time() < deadline do stage.tick(0) end
    equal(share, 1)
end

function tests.actions()
    equal(require "celfray", celfray)
    local sprite, heard = add(cc.Sprite:create()), ""
    local attack = celfray.Animate:create("clips.xml", "attack")
    attack:onMarker(function(marker) heard = heard .. marker.name end)
    local frames = cc.Animation:create()
    frames:addSpriteFrameWithFile("art.png")
    frames:setDelayPerUnit(0.25)
    local again = celfray.Animate:create(frames)
    assert(again:getAnimation() == frames and again:getDuration() == 0.25)
    sprite:runAction(cc.Sequence:create(attack, again, cc.CallFunc:create(function() heard = heard .. " done" end)))
    for _ = 1, 40 do stage.tick(0.1) end
    equal(heard, "hit done")

    local tree, timeline = add(cc.CSLoader:createNode("hero.csb")), celfray.ActionTimeline:create("hero.csb")
    tree:runAction(timeline)
    timeline:setFrameEventCallFunc(function(frame) heard = frame:getEvent() end)
    timeline:setLastFrameCallFunc(function() heard = heard .. " last" end)
    timeline:play("attack", false)
    for _ = 1, 4 do stage.tick(0.1) end
    equal(heard, "hit last")
    equal(timeline:getCurrentFrame(), 20)
end

function tests.nodes()
    local archer, heard = add(celfray.FrameAnimation:create("battle/archer.xml")), ""
    archer:setFlippedX(true)
    archer.name_given_by_the_game = "kept"
    archer:onFinished(function(action) heard = action .. " " .. archer.name_given_by_the_game end)
    assert(archer:play { action = "attack", loops = 2 })
    stage.tick(2)
    equal(heard, "attack kept")
    local worked, message = archer:play("atack")
    assert(not worked and message:find("`attack`"), message)
    local node, why = celfray.FrameAnimation:create("missing.xml")
    assert(not node and why:find("missing.xml"), why)
    equal(table.concat(stage.take_errors(), "|"), message .. "|" .. why)
    fails("not one of hold, restore", archer.play, archer, { ending = "vanish" })
    fails("must be a celfray.FrameAnimation", archer.play, cc.Node:create())

    local herald = add(celfray.Skeleton:create("skeleton/herald_ske.json"))
    herald:play { action = "walk", fade = 0.2 }
    herald:setIkTarget("reach", { x = 50, y = 160 })
    local forearm = herald:getBoneTransform("forearm")
    equal(("%.0f %.0f"):format(forearm.tx + 38 * forearm.a, forearm.ty + 38 * forearm.b), "50 160")
end

function tests.failing_callbacks()
    local archer, finished = add(celfray.FrameAnimation:create("battle/archer.xml")), 0
    -- From a coroutine that is dead by the time they are called.
    coroutine.wrap(function()
        archer:onMarker(function() error("no arrows") end)
        archer:onFinished(function() finished = finished + 1 end)
    end)()
    collectgarbage()
    archer:play { action = "attack", loops = 1 }
    stage.tick(2)
    assert(stage.take_errors()[1]:find("no arrows"))

    local traced
    __G__TRACKBACK__ = function(message) traced = message end
    archer:play { action = "attack", loops = 1 }
    stage.tick(2)
    __G__TRACKBACK__ = nil
    assert(traced:find("no arrows"))
    equal(finished, 2)
end

function tests.lifetimes()
    local files = cc.FileUtils:getInstance()
    files:addSearchPath(files:fullPathForFilename("battle/orc.xml"):match(".*/"))
    local archer = add(celfray.FrameAnimation:create("archer.xml"))
    local layer = add(celfray.BattleLayer:create(celfray.sample()))
    local battle, seen = layer:getBattle(), setmetatable({}, { __mode = "k" })
    local function listen()
        local function callback() return archer, layer, battle end
        seen[callback] = true
        archer:onMarker(callback)
        layer:setHooks { updated = callback }
    end
    listen()
    stage.tick(0.1)
    archer:removeFromParent()
    layer:removeFromParent()
    stage.tick(0.1)
    collectgarbage()
    assert(tolua.isnull(archer) and tolua.isnull(layer) and not next(seen))
    fails("has been freed by the engine", celfray.FrameAnimation.play, archer)
    fails("a layer that is gone", battle.hash, battle)
end

function tests.battle()
    local content, terms = celfray.sample(), { stage = "greenwood", seed = "18446744073709551615" }
    local layer, units, deaths, outcome, frames = celfray.BattleLayer:create(content, terms), 0, 0, nil, 0
    local views = {}
    layer:setHooks {
        artPath = function(art) return "battle/" .. art .. ".xml" end,
        unitAdded = function(unit, holder) units = units + (layer:getHolder(unit.id) == holder and 1 or 0) end,
        event = function(event) deaths = deaths + (event.event == "death" and 1 or 0) end,
        ended = function(state) outcome = state.outcome end,
        updated = function(view)
            views[view] = true
            for _, unit in ipairs(view.units) do
                if unit.can_cast then layer:getBattle():cast(unit.id) end
            end
        end,
    }
    fails("unknown field `ednded`", layer.setHooks, layer, { ednded = print })
    add(layer):addHud().buttons:setVisible(false)
    while not outcome and frames < 3000 do
        stage.tick(0.1)
        frames = frames + 1
    end
    equal(next(views, (next(views))), nil)
    local verdict = content:verify(layer:getBattle():record(), terms)
    assert(verdict.ok and units >= #verdict.totals and deaths > 3, verdict.reason)
    equal(verdict.outcome, outcome)

    assert(layer:watch(layer:getBattle():record(), content, 600))
    stage.tick(0)
    equal(layer:getBattle():state().tick, 600)
end

return tests
