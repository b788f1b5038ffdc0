-- Works the lift, times laps, and walks a pacer round the course.
local LIFT_LOW, LIFT_HIGH = -0.7, 2 -- the heights of its middle
local LIFT_WAIT, LIFT_RIDE = 2, 2.5 -- s
local PACE = 2.6 -- m/s

-- At a point with a `lift`, the pacer waits until the lift has just come to that height.
local ROUTE = {
  {x = -6.4, z = -6.3, lift = LIFT_LOW}, {x = -6.4, z = -8.3, lift = LIFT_HIGH}, {x = -6.4, z = -11.5},
  {x = 7, z = -11.5}, {x = 7, z = 8.5}, {x = 1.5, z = 8.5}, {x = 0.5, z = 11.9}, {x = -4, z = 11.9}, {x = -6.3, z = 7},
}

state = {next = 1, started = {}}

local function lift_height(time)
  local leg = LIFT_WAIT + LIFT_RIDE
  local share = math.max(time % leg - LIFT_WAIT, 0) / LIFT_RIDE
  if time % (2 * leg) >= leg then share = 1 - share end
  return LIFT_LOW + (LIFT_HIGH - LIFT_LOW) * share * share * (3 - 2 * share)
end

local function lead(pacer)
  local goal = ROUTE[state.next]
  local way = vector(goal.x - pacer.position.x, 0, goal.z - pacer.position.z)
  local arrived = way:length() < 0.2
  pacer.walk = arrived and vector() or way:unit() * PACE
  local function stays(time) return math.abs(lift_height(time) - goal.lift) < 1e-6 end
  if arrived and (not goal.lift or stays(scene.time) and stays(scene.time + 1)) then
    state.next = state.next % #ROUTE + 1
  end
end

function on_step(dt)
  local lift, pacer = scene.find("lift"), scene.find("pacer")
  if lift then lift.velocity = vector(0, (lift_height(scene.time + dt) - lift.position.y) / dt, 0) end
  if pacer then lead(pacer) end
end

function on_sensor_begin(_, who)
  if who.kind ~= "character" then return end
  local lap = scene.time - (state.started[who] or scene.time)
  if lap > 10 then print(string.format("%s: a lap in %.1f s", who.name, lap)) end
  state.started[who] = scene.time
end
