-- Keeps values of every sort that a snapshot must hold, and lets them change the motion.
state = {steps = 0, notes = {}, drift = vector(0, 0, 0)}

function on_step()
  state.steps = state.steps + 1
  state.drift = state.drift + vector(math.random(), 0, 0)
  local particle = scene.all("particle", scene.scope)[1]
  if particle then
    state.notes[particle] = {"step " .. state.steps, state.notes}
    particle:add_force(state.drift)
  end
end
