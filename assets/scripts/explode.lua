-- A box that takes a hard hit turns into planks, with a bomb among them.
local FATAL_SPEED, PLANKS = 6, 18

local function random_direction()
  return vector(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5):unit()
end

function on_collision(_, _, hit)
  if hit.speed < FATAL_SPEED then return end
  local middle = scene.find("8").position
  for _, particle in ipairs(scene.all("particle", scene.scope)) do
    particle:remove()
  end
  for _ = 1, PLANKS do
    local shade = 0.8 + 0.4 * math.random()
    scene.spawn("body", {
      shape = "plank",
      mass = 1.2,
      position = middle + vector(0, 0.15, 0) + 0.45 * random_direction(),
      rotation = rotation(random_direction(), math.pi * math.random()),
      color = shade * vector(0.7, 0.5, 0.3),
    })
  end
  scene.explode(middle, {radius = 5, speed = 9})
end
