-- Pushes in the corner of a box that takes a hard hit, by giving its sticks the lengths that they would have then.
local HARMLESS_SPEED, DEPTH_PER_SPEED = 3, 0.035 -- m/s, and metres for each m/s beyond that
local DEEPEST = 0.3                              -- m, for all the dents in one corner

state = {depths = {}, changes = {}} -- by corner, and the change of length still to come by stick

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
      local change = dented:distance(other.position) - corner.position:distance(other.position)
      state.changes[stick] = (state.changes[stick] or 0) + change
    end
  end
end

-- The sticks give way over several steps. All at once, they would throw the box.
function on_step()
  for stick, change in pairs(state.changes) do
    stick.length = stick.length + change / 4
    state.changes[stick] = math.abs(change) > 1e-5 and change * 3 / 4 or nil
  end
end
