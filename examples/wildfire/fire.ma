% A forest fire in a west wind. A cell is 0 (forest), 1 (burning), 2 (ash) or 3 (bare).

[top]
components : forest

[forest]
type : cell
dim : (24,40)
delay : inertial
border : nowrapped
neighbors : forest(-1,0) forest(0,-1) forest(0,0) forest(0,1) forest(1,0)
initialValue : 0
localTransition : burn

[burn]
% A cell keeps the timer that it has, for as long as its result stays the same.
rule : 1 { uniform(1000, 3000) } { (0,0) = 0 and (0,-1) = 1 }    % downwind
rule : 1 { uniform(2000, 9000) } { (0,0) = 0 and trueCount > 0 } % may not catch in time
rule : 2 6000 { (0,0) = 1 }
rule : { (0,0) } 0 { t }
