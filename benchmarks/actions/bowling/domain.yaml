language: en
intents:
  Bumpers:
    data: [{sentences: ["put the bumpers {position} [on lane {lane}]"]}]
  ResetPins:
    data: [{sentences: ["reset the pins [on lane {lane}]"]}]
  AddPlayer:
    data: [{sentences: ["add {player} to the game"]}]
  RemovePlayer:
    data: [{sentences: ["remove {player} from the game"]}]
  Shoes:
    data: [{sentences: ["(rent|get) shoes in size {size}"]}]
  Order:
    data: [{sentences: ["order [a|some] {snack}"]}]
  Staff:
    data: [{sentences: ["call (an attendant|the manager)"]}]
  Score:
    data: [{sentences: ["what is the score", "who is winning"]}]
  TimeLeft:
    data: [{sentences: ["how much time is left"]}]
lists:
  position: {values: [up, down]}
  lane: {range: {from: 1, to: 12}}
  size: {range: {from: 3, to: 14}}
  player: {values: [kevin, maria, uncle joe, natalie, oscar]}
  snack: {values: [nachos, hot dog, fries, milkshake, popcorn]}
