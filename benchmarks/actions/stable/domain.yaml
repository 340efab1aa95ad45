language: en
intents:
  OpenStall:
    data: [{sentences: ["open stall {stall}"]}]
  CloseStall:
    data: [{sentences: ["close stall {stall}"]}]
  Feed:
    data: [{sentences: ["give {horse} [some] {feed}"]}]
  Machine:
    data: [{sentences: ["(start|run) the {machine}"]}]
  StopMachine:
    data: [{sentences: ["stop the {machine}"]}]
  Book:
    data: [{sentences: ["book the {visitor} for {horse}"]}]
  Trough:
    data: [{sentences: ["fill the {field} trough"]}]
  Where:
    data: [{sentences: ["where is {horse}"]}]
  LastFed:
    data: [{sentences: ["when was {horse} [last] fed"]}]
lists:
  stall: {range: {from: 1, to: 16}}
  horse: {values: [thunder, bella, captain, midnight, ginger]}
  feed: {values: [hay, oats, carrots, barley]}
  machine: {values: [walker, sprinklers, heat lamp, conveyor]}
  visitor: {values: [vet, blacksmith, dentist]}
  field: {values: [north, south, meadow]}
