-- Obstacle avoidance. Steering is evolved at full speed, and braking on top of it.

local p = parameters

function inputs()
  return {
    {angle = 0, range = p.ahead},
    {angle = p.angle, range = p.aside},
    {angle = -p.angle, range = p.aside},
    {angle = 2.5 * p.angle, range = p.aside / 2},
    {angle = -2.5 * p.angle, range = p.aside / 2},
    "turn",
    "speed",
  }
end

-- Roaming is what keeps it from going round in a safe circle, or standing still.
function fitness(step)
  local crowding = math.max(0, 1 - step.gap / p.berth)
  return p.haste * step.speed + p.roaming * step.roam
    - (step.collided and p.collision or 0) - p.crowding * crowding
    - p.turning * step.turn - p.swerving * step.swerve
end
