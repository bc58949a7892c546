-- The module's tests. CELFRAY_RELEASED names battle-core/tests/released.
local celfray = require "celfray"
local lu = require "luaunit"

local RELEASED = os.getenv("CELFRAY_RELEASED") .. "/"
local TEAM = { heroes = { { unit = "knight", level = 30, skills = {} }, { unit = "archer", level = 30 } } }
local tests = {}

local function read(path)
    local file = assert(io.open(RELEASED .. path, "rb"))
    local text = file:read("*a")
    file:close()
    return text
end

local function duel(damage)
    return {
        version = 2,
        units = { rat = { title = ('"鼠"\n'):rep(12),
            stats = { life = 1e12, attack = damage }, attack = "bite", interval = 1 } },
        skills = { bite = { hits = { 0.3 }, effects = { { type = "damage", amount = "self.attack" } } } },
        buffs = {},
        stages = { cellar = { heroes = { { unit = "rat" } }, waves = { { { unit = "rat" } } } } },
    }
end

function tests.pinned_battles_have_their_hashes()
    local content, count = celfray.load(RELEASED .. "v1/content.json"), 0
    for stage, seed, lineup, hash in read("pinned.txt"):gmatch("\n(%w+) (%d+) (%S+) (%x+)") do
        lineup = lineup ~= "-" and read("v1/" .. lineup) or nil
        local battle = content:battle { stage = stage, seed = seed, lineup = lineup, auto = true }
        battle:run_to_end()
        lu.assertEquals(battle:hash(), hash)
        count = count + 1
    end
    lu.assertEquals(count, 3)

    local saved = celfray.replay(read("v1/barrow.saved.json")):resume(content)
    saved:run_to_end()
    lu.assertEquals({ saved:state().tick, saved:hash() }, { 5521, "b3e9a24102912d97" })
end

function tests.content_may_be_a_table()
    local content = celfray.content(duel(5e9))
    lu.assertEquals(content:units()[1].title, duel().units.rat.title)
    lu.assertEquals(content:stages()[1].name, "cellar")
    local battle, hit = content:battle(), nil
    battle:set_explaining(true)
    for index, event in ipairs(battle:advance(600)) do
        if event.event == "damage" and not hit then
            hit = event
            lu.assertStrContains(battle:explain(index), "5000000000")
        end
    end
    lu.assertEquals({ hit.amount, hit.life, hit.cause, hit.kind }, { 5e9, 1e12 - 5e9, "bite", "physical" })
    lu.assertEquals(battle:stat(1, "attack"), 5e9)
end

function tests.a_battle_by_hand_verifies_on_its_terms_only()
    local content = celfray.sample()
    local terms = { stage = "throne", lineup = TEAM, seed = "18446744073709551615" }
    local battle, events, casts = content:battle(terms), {}, 0
    lu.assertEquals({ battle:cast(1) }, { false, "not_fighting" })
    while not battle:is_over() do
        for _, event in ipairs(battle:advance(30)) do events[#events + 1] = event end
        if battle:can_cast(1) and battle:cast(1) then casts = casts + 1 end
    end
    lu.assertTrue(casts > 0)

    local verdict = content:verify(battle:record(), terms)
    lu.assertEquals({ verdict.ok, verdict.seed, verdict.hash }, { true, terms.seed, battle:hash() })
    lu.assertEquals(verdict.lineup.heroes[2], { unit = "archer", level = 30 })
    lu.assertEquals(verdict.totals, battle:totals())
    lu.assertEquals(verdict.totals[2].name, "archer")
    local overfull = { seed = 1, lineup = { heroes = { { unit = "knight", life = 999999 } } } }
    local short = content:battle(overfull)
    short:run_to_end()
    local cut = content:verify(short:record(), overfull)
    lu.assertEquals({ cut.winner, #cut.warnings }, { "enemies", 1 })
    local replay = celfray.replay(battle:record_with_content())
    lu.assertEquals(replay:play_to(replay:start(replay:carried_content()), replay:ticks()), events)

    lu.assertStrContains(content:verify(replay, { seed = 1, stage = "throne", lineup = TEAM }).reason, "seed")
    lu.assertStrContains(content:verify(replay, { seed = terms.seed, lineup = TEAM }).reason, "stage")
    for _, junk in ipairs { "{", 5, { print } } do lu.assertFalse(content:verify(junk, terms).ok) end
    lu.assertErrorMsgContains("with their `seed`", content.verify, content, replay, { stage = "throne" })
end

function tests.mistakes_are_errors_that_say_where()
    local content, cyclic, wide = celfray.sample(), {}, { ("x"):rep(1000) }
    cyclic.heroes = cyclic
    for _ = 1, 40 do wide = { wide, wide } end
    for message, terms in pairs {
        ["Content:battle: argument 1 must be a table, not this string"] = "throne",
        ["has the unknown field `linup`; its fields are seed, stage, lineup"] = { linup = TEAM },
        ["`seed` must be a whole number from 0. From 2^53"] = { seed = 2 ^ 53 },
        ["`seed` must be the decimal digits"] = { seed = "18446744073709551616" },
        ["`lineup` has a function at heroes[1].unit"] = { lineup = { heroes = { { unit = print } } } },
        ["`lineup` has a table inside itself"] = { lineup = cyclic },
        ["`lineup` has more than 16 MiB"] = { lineup = wide },
        ["with gaps, or with mixed keys, at heroes"] = { lineup = { heroes = { [2] = { unit = "knight" } } } },
        ["versions count from 1"] = { rules = 0 },
        ["`knight`"] = { lineup = { heroes = { { unit = "knigt" } } } },
    } do
        lu.assertErrorMsgContains(message, content.battle, content, terms)
    end
    lu.assertErrorMsgContains("what is before the colon must be a battle", content:battle().advance, content)
    lu.assertErrorMsgContains("whole number from 0", content:battle().advance, content:battle(), -1)
    lu.assertErrorMsgContains("game:1: units.rat.stats", celfray.content, duel("much"), "game")
    lu.assertErrorMsgContains("missing.json", celfray.load, "missing.json")
end

function tests.the_view_makes_no_garbage()
    local content = celfray.content(duel(1))
    for _, battle in ipairs { content:battle(), celfray.sample():battle { auto = true } } do
        battle:advance(700)
        local view = battle:view()
        lu.assertEquals({ view.tick, view.units[1].side, view.units[#view.units].side }, { 700, "heroes", "enemies" })
        collectgarbage("stop")
        local before = collectgarbage("count")
        for frame = 1, 1000 do battle:view(frame / 1000) end
        local grown = collectgarbage("count") - before
        collectgarbage("restart")
        lu.assertTrue(grown < 4, grown .. " kB")
    end
end

function tests.a_view_that_is_filled_again_equals_a_new_one()
    local battle = celfray.sample():battle { auto = true }
    while not battle:is_over() do
        battle:advance(97)
        lu.assertEquals(battle:view(0.5), battle:clone():view(0.5))
    end
end

function tests.objects_are_collected_in_any_order()
    local seen = setmetatable({}, { __mode = "k" })
    local battle = celfray.sample():battle()
    for _ = 1, 2000 do
        local copy = battle:clone()
        seen[copy], seen[copy:view()] = true, true
    end
    for _ = 1, 4 do collectgarbage() end
    lu.assertNil(next(seen))
    lu.assertEquals(battle:advance()[1].event, "wave")
end

local named = {}
for name, test in pairs(tests) do named[#named + 1] = { name, test } end
os.exit(lu.LuaUnit.new():runSuiteByInstances(named) == 0 and 0 or 1)
