-- A hover car made of a particle box. All that moves it is forces on its corners, and the arrow keys steer it.

local HEIGHT = 0.7     -- m at which the lower corners ride
local BOUNCE = 7       -- rad/s, of the air cushion
local THRUST = 9       -- m/s^2
local TURN = 7         -- m/s^2 sideways, at the nose and in reverse at the tail
local DRAG = 0.5       -- 1/s, lengthways
local SIDE_DRAG = 3    -- 1/s: a keel, which also damps its turning

local UP = vector(0, 1, 0)

-- Corner i is on the right if bit 0 of i is set, on top for bit 1, and at the back for bit 2.
local function corner(i) return scene.find(tostring(i), "particle") end

-- An acceleration: a damped spring that only pushes, and carries the weight at its proper height.
local function cushion(particle)
  local from = particle.position
  local ground = scene.cast_ray(from, from - UP * (2 * HEIGHT), {structures = false})
  if not ground then return vector() end
  local rising = particle.velocity:dot(ground.normal)
  local push = -scene.world.gravity.y + BOUNCE * BOUNCE * (HEIGHT - ground.distance) - BOUNCE * rising
  return UP * math.max(push, 0)
end

function on_step()
  local forward = (corner(0).position - corner(4).position):unit()
  local right = (corner(1).position - corner(0).position):unit()
  for i = 0, 7 do
    local particle = corner(i)
    local velocity, side = particle.velocity, i < 4 and 1 or -1
    local acceleration = forward * (THRUST * scene.input.y - DRAG * velocity:dot(forward))
        + right * (side * TURN * scene.input.x - SIDE_DRAG * velocity:dot(right))

    -- Each lower corner lifts a quarter of the box's nine particles.
    if i & 2 == 0 then acceleration = acceleration + cushion(particle) * (9 / 4) end
    particle:add_force(acceleration * particle.mass)
  end
end
