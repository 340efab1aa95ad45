language: en
intents:
  DropAnchor:
    data: [{sentences: ["(drop|lower) [the] anchor"]}]
  RaiseAnchor:
    data: [{sentences: ["(raise|weigh) [the] anchor"]}]
  Start:
    data: [{sentences: ["start [the] {machine}"]}]
  Stop:
    data: [{sentences: ["(stop|shut down) [the] {machine}"]}]
  Lights:
    data: [{sentences: ["(turn|switch) {state} [the] {area} (light|lights)", "{area} (light|lights) {state}"]}]
  Speed:
    data: [{sentences: ["set [the] speed to {knots} knots"]}]
  Course:
    data: [{sentences: ["(set|plot) a course (to|for) [the] {waypoint}", "head (to|for) [the] {waypoint}"]}]
  TankLevel:
    data: [{sentences: ["how full is the {tank} tank", "(what is|check) the {tank} level"]}]
  Depth:
    data: [{sentences: ["how deep is (it|the water) [here]", "what is the depth"]}]
lists:
  machine: {values: [port engine, starboard engine, generator, bilge pump, autopilot]}
  state: {values: ["on", "off"]}
  area: {values: [deck, cabin, cockpit, navigation]}
  waypoint: {values: [marina, lighthouse, north harbor, pelican island, sandy bay]}
  tank: {values: [fuel, fresh water, waste]}
  knots: {range: {from: 2, to: 25}}
