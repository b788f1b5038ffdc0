-- Pushes in the corner of a box that takes a hard hit, by giving its sticks the lengths that they would have then.
local HARMLESS_SPEED, DEPTH_PER_SPEED = 3, 0.035 -- m/s, and metres for each m/s beyond that
local DEEPEST = 0.3                              -- m, for all the dents in one corner

state = {depths = {}}

function on_collision(_, _, hit)
  local corner, center = hit.particle_a, scene.find("8")
  local before = state.depths[corner] or 0
  local depth = math.min(DEEPEST - before, DEPTH_PER_SPEED * (hit.speed - HARMLESS_SPEED))
  if depth <= 0 or corner == center then return end
  state.depths[corner] = before + depth

  local inwards = ((center.position - corner.position):unit() - hit.normal):unit()
  local dented = corner.position + depth * inwards
  for _, stick in ipairs(scene.all("stick", scene.scope)) do
    local other = stick.a == corner and stick.b or stick.b == corner and stick.a
    if other then
      stick.length = stick.length + dented:distance(other.position) - corner.position:distance(other.position)
    end
  end
end
