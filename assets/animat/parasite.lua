-- Seeking and fleeing, which differ in the sign of "attraction".

local p = parameters

function inputs()
  return {"length", "angle", "bearing", "side", "offset", "turn"}
end

function fitness(step)
  local crowding = math.max(0, 1 - step.gap / p.berth)
  return p.attraction * step.approach
    - (step.collided and p.collision or 0) - p.crowding * crowding
    - p.meddling * step.meddling - p.swerving * step.swerve
    - (step.reversed and p.oscillation * step.swerve or 0)
end
