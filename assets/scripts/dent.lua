-- Pushes in the corner of a box that takes a hard hit. A box has more sticks than it needs, so their lengths are all
-- measured from one shape: any that disagreed would strain against each other for ever.
local HARMLESS_SPEED, DEPTH_PER_SPEED = 3, 0.05 -- m/s, and metres for each m/s beyond that
local DEEPEST = 0.3                             -- m, for all the dents in one corner

-- All by particle. While a dent is growing, `shape` has its place and `moves` the way that it has still to go.
state = {depths = {}, shape = {}, moves = {}}

function on_collision(_, _, hit)
  local corner, center = hit.particle_a, scene.find("8")
  local before = state.depths[corner] or 0
  local depth = math.min(DEEPEST - before, DEPTH_PER_SPEED * (hit.speed - HARMLESS_SPEED))
  if depth <= 0 or corner == center then return end
  state.depths[corner] = before + depth

  if not next(state.moves) then
    for _, particle in ipairs(scene.all("particle", scene.scope)) do
      state.shape[particle] = particle.position
    end
  end
  local inwards = ((center.position - corner.position):unit() - hit.normal):unit()
  state.moves[corner] = (state.moves[corner] or vector()) + depth * inwards
end

-- The corner gives way over several steps. All at once, it would throw the box.
function on_step()
  if not next(state.moves) then return end
  for corner, move in pairs(state.moves) do
    state.shape[corner] = state.shape[corner] + move / 4
    state.moves[corner] = move:length() > 1e-3 and move * 3 / 4 or nil
  end
  for _, stick in ipairs(scene.all("stick", scene.scope)) do
    stick.length = state.shape[stick.a]:distance(state.shape[stick.b])
  end
end
