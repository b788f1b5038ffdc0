-- A six-legged walker that visits the beacons in turn. Nothing pushes it: each foot hangs on three muscles, whose
-- timing carries it round an ellipse, and it steers by taking shorter strides on one side.
local FREQUENCY, STRIDE, LIFT = 1.0, 0.24, 0.09 -- Hz, and the half axes of the ellipse in metres
local NEAR = 2.2                                -- m from a beacon, where it turns for the next

function on_start()
  state = {muscles = {}, beacon = 1, turn = 0}
  for _, stick in ipairs(scene.all("stick", scene.scope)) do
    local side, number = stick.b.name:match("(%a+) foot (%d)$")
    if side then
      local reach = stick.b.position - stick.a.position
      table.insert(state.muscles, {
        stick = stick,
        side = side == "left" and -1 or 1,
        -- How much it lengthens, as a share of itself, for each metre that the foot moves. It starts out facing +X.
        stretch = reach / reach:dot(reach),
        -- Three feet are always on the ground while the other three swing.
        phase = (tonumber(number) + (side == "left" and 0 or 1)) % 2 * math.pi,
      })
    end
  end
end

-- From -1, for hard left, to 1. With no beacons it walks straight.
local function steering()
  local beacon = scene.find("beacon " .. state.beacon)
  if not beacon then return 0 end
  local head, tail = scene.find("keel 3").position, scene.find("keel 1").position
  local way = beacon.position - head
  if way:length() < NEAR then
    state.beacon = scene.find("beacon " .. state.beacon + 1) and state.beacon + 1 or 1
  end
  local bearing = math.atan(way:cross(head - tail).y, way:dot(head - tail))
  return math.max(-1, math.min(1, 2 * bearing))
end

function on_step(dt)
  -- A sudden change of stride would make it jump.
  local effort = math.min(1, scene.time / 1.5)
  state.turn = state.turn + 2 * dt * (steering() - state.turn)
  for _, muscle in ipairs(state.muscles) do
    local stride = STRIDE * math.min(1, 1 - 1.8 * state.turn * muscle.side)
    local along, up = -stride * muscle.stretch.x, LIFT * muscle.stretch.y
    muscle.stick.muscle = {
      frequency = FREQUENCY,
      amplitude = effort * math.sqrt(along * along + up * up),
      phase = muscle.phase + math.atan(along, up),
    }
  end
end
