% Fire among buildings, in a west wind. A cell is 0 (bare), 1 (timber), 2 (burning) or 3 (ash).
% The space gives no size, so it takes the map's. A second here is a minute in the village.

[top]
components : town

[town]
type : cell
delay : inertial
border : nowrapped
neighbors : town(-1,0) town(0,-1) town(0,0) town(0,1) town(1,0) town(0,-2) town(-2,0) town(2,0)
initialValue : 0
localTransition : burn

[burn]
% A cell keeps the timer that it has, for as long as its result stays the same.
rule : 2 { uniform(3000, 8000) } { (0,0) = 1 and ((0,-1) = 2 or (0,1) = 2 or (-1,0) = 2 or (1,0) = 2) }
rule : 2 { uniform(15000, 150000) } { (0,0) = 1 and stateCount(2) > 0 }   % sparks over a lane, if the fire lasts
rule : 3 35000 { (0,0) = 2 }
rule : { (0,0) } 0 { t }
