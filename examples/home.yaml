# incremental-slu train examples/home.yaml --out home
language: en
intents:
  switch:
    data:
      - sentences:
          - "<turn> {state} [the] {room} (light|lights)"
          - "<turn> [the] {room} (light|lights) {state}"
          - "<turn> {state} the (light|lights) in the {room}"
  setTemperature:
    data:
      - sentences:
          - "set the (heating|temperature) [in the {room}] to {degrees} [degrees]"
  stop:
    data:
      - sentences:
          - "(stop|cancel) [that]"
expansion_rules:
  turn: "[please] (turn|switch)"
lists:
  state:
    values: ["on", "off"]
  room:
    values:
      - kitchen
      - bedroom
      - in: (living room|lounge)
        out: living_room
  degrees:
    range: { from: 10, to: 30 }
