-- Following a wall, which lies on the side of the positive angles.

local p = parameters

-- The whisker that trails behind keeps hold of a wall's end, so that it is rounded, not lost.
function inputs()
  return {
    {angle = 0, range = 1.5},
    {angle = 40, range = 1.5},
    {angle = 85, range = 1.5},
    {angle = 130, range = 1.5},
    {angle = -40, range = 0.75},
    "turn",
  }
end

function fitness(step)
  local off = math.min(math.abs(step.wall - p.berth), 1)
  return p.haste * step.speed + p.roaming * step.roam - p.straying * off
    - (step.collided and p.collision or 0) - p.swerving * step.swerve
end
