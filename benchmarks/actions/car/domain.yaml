language: en
intents:
  OpenWindow:
    data: [{sentences: ["(open|roll down) [the] {window} window"]}]
  CloseWindow:
    data: [{sentences: ["(close|roll up) [the] {window} window"]}]
  Lock:
    data: [{sentences: ["lock the (car|doors)"]}]
  Unlock:
    data: [{sentences: ["unlock the (car|doors)"]}]
  Switch:
    data: [{sentences: ["(turn|switch) {state} [the] {feature}", "(turn|switch) [the] {feature} {state}"]}]
  Temperature:
    data: [{sentences: ["set the temperature to {degrees} [degrees]"]}]
  Navigate:
    data: [{sentences: ["(navigate|take me) to [the] {place}", "get directions to [the] {place}"]}]
  Call:
    data: [{sentences: ["(call|phone) {contact}"]}]
  Range:
    data: [{sentences: ["how much (range|charge) (is|do I have) left", "how far can I drive"]}]
lists:
  window: {values: [driver, passenger, rear left, rear right]}
  state: {values: ["on", "off"]}
  feature: {values: [wipers, headlights, fog lights, seat heater, air conditioning, radio]}
  place: {values: [office, airport, gym, train station, supermarket]}
  contact: {values: [mom, david, sarah, doctor miller]}
  degrees: {range: {from: 60, to: 85}}
