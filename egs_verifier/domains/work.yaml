# Model-written voice-command domains, invented to seed training data for the verifier.

warehouse_picking:
  lists:
    item: [packing tape, light bulbs, batteries, paper towels, work gloves]
    count: {from: 2, to: 40}
    aisle: {from: 1, to: 30}
    dock: [north dock, south dock, loading bay, returns area]
  unlisted:
    item: [duct tape, paper plates, cable ties, fuses]
    dock: [east dock, parking bay, cold store, packing area]
  intents:
    pick:
      asks:
        - "pick {count} boxes of {item}"
        - "(grab|fetch|get) {count} boxes of {item}"
        - "pick {count} (cartons|cases) of {item}"
        - "pull {count} boxes of {item} [off the shelf]"
      also:
        - "i need {count} boxes of {item} picked"
        - "{count} boxes of {item} please"
      other:
        - "(return|scrap|label|weigh) {count} boxes of {item}"
        - "pick {count} (pallets|crates) of {item}"
        - "put {count} boxes of {item} back"
        - "pick all but {count} boxes of {item}"
      remarks:
        - "(we|they) picked {count} boxes of {item}"
        - "who picked {count} boxes of {item}"
    skip_aisle:
      asks:
        - "skip aisle {aisle}"
        - "(bypass|omit) aisle {aisle}"
        - "skip over aisle number {aisle}"
        - "leave aisle {aisle} out"
      also:
        - "let's skip aisle {aisle}"
        - "i want aisle {aisle} skipped"
      other:
        - "(restock|sweep|close) aisle {aisle}"
        - "skip to aisle {aisle}"
        - "skip (bin|shelf|order) {aisle}"
        - "leave it in aisle {aisle}"
      remarks:
        - "aisle {aisle} (was|got) skipped"
        - "why did he skip aisle {aisle}"
    send_pallet:
      asks:
        - "send the pallet to the {dock}"
        - "(take|move|haul) this pallet to the {dock}"
        - "send the skid over to the {dock}"
        - "drop the pallet off at the {dock}"
      also:
        - "this pallet needs to go to the {dock}"
        - "pallet to the {dock}"
      other:
        - "(take|move) the pallet from the {dock}"
        - "send the (driver|forklift|paperwork) to the {dock}"
        - "(wrap|weigh) the pallet at the {dock}"
        - "move the pallet past the {dock}"
      remarks:
        - "the pallet went to the {dock}"
        - "did the pallet get to the {dock}"
    locate:
      kind: question
      asks:
        - "where are the {item}"
        - "where (do we keep|can i find) the {item}"
        - "which (aisle|shelf) are the {item} in"
        - "whereabouts are the {item}"
      also:
        - "tell me where the {item} are"
        - "(locate|find) the {item}"
      other:
        - "how (heavy|old|much) are the {item}"
        - "where are the {item} made"
        - "who ordered the {item}"
        - "(hide|count|reorder) the {item}"
      remarks:
        - "i know where the {item} are"
        - "that's where we keep the {item}"

factory_line:
  lists:
    line: [bottling line, packing line, main conveyor, assembly line, paint line]
    rate: {from: 10, to: 120}
  unlisted:
    line: [canning line, return conveyor, welding line, mixer]
  intents:
    start:
      asks:
        - "start the {line}"
        - "(run|activate) the {line}"
        - "start the {line} up"
        - "get the {line} (going|moving)"
      also:
        - "i want the {line} running"
        - "time to start the {line}"
      other:
        - "(clean|inspect|oil|reverse) the {line}"
        - "start the {line} (audit|checklist)"
        - "start (draining|dismantling) the {line}"
        - "get the {line} serviced"
      remarks:
        - "the {line} (started|was running) at dawn"
        - "who started the {line}"
    stop:
      asks:
        - "stop the {line}"
        - "(halt|kill) the {line}"
        - "shut the {line} down"
        - "bring the {line} to a (stop|halt)"
      also:
        - "we need the {line} stopped"
        - "{line} off"
      other:
        - "stop the {line} (alarm|camera|fan)"
        - "slow the {line} down"
        - "stop (monitoring|washing) the {line}"
        - "shut the door to the {line}"
      remarks:
        - "the {line} stops every night"
        - "why has the {line} stopped"
    speed:
      asks:
        - "set the {line} to {rate} units a minute"
        - "(change|adjust) the {line} to {rate} units per minute"
        - "set the {line} speed to {rate} pieces a minute"
        - "run the {line} at {rate} units a minute"
      also:
        - "{line} at {rate} units a minute"
        - "i'd like the {line} doing {rate} units per minute"
      other:
        - "set the {line} to {rate} units (an hour|a second)"
        - "(change|slow) the {line} by {rate} units a minute"
        - "set the {line} to {rate} degrees"
        - "reject {rate} units from the {line}"
      remarks:
        - "the {line} did {rate} units a minute yesterday"
        - "is the {line} set to {rate} units a minute"
    jam:
      kind: report
      asks:
        - "the {line} is jammed"
        - "the {line} (has jammed|is stuck)"
        - "there's a (jam|blockage) on the {line}"
        - "something is caught in the {line}"
      also:
        - "we've got a jam on the {line}"
        - "report a jam on the {line}"
      other:
        - "the {line} is (leaking|overheating|noisy)"
        - "there's a spill by the {line}"
        - "the printer by the {line} is jammed"
        - "something is missing from the {line}"
      remarks:
        - "the {line} (isn't|is no longer) jammed"
        - "if the {line} jams we go home"

robot_arm:
  lists:
    direction: [left, right, up, down, forward]
    distance: {from: 2, to: 90}
    part: [bolt, red block, gear, circuit board, metal bracket]
  unlisted:
    direction: [sideways, diagonally, clockwise, up and over]
    part: [blue block, washer, plastic bracket, spring]
  intents:
    jog:
      asks:
        - "move the arm {direction} {distance} millimeters"
        - "(jog|shift|nudge) the arm {direction} by {distance} millimeters"
        - "move the robot arm {distance} millimetres {direction}"
        - "bring the arm {direction} by {distance} millimeters"
      also:
        - "arm {direction} {distance} millimeters"
        - "the arm needs to go {distance} millimeters {direction}"
      other:
        - "move the arm {direction} {distance} (inches|centimeters)"
        - "move the (table|camera|fixture) {direction} {distance} millimeters"
        - "tilt the arm {direction} {distance} degrees"
        - "move the arm {direction} for {distance} seconds"
      remarks:
        - "the arm (drifted|moved) {direction} {distance} millimeters"
        - "did the arm move {distance} millimeters {direction}"
    open_gripper:
      asks:
        - "open the gripper"
        - "(release|unclamp) the gripper"
        - "open up the (claw|jaws)"
        - "spread the gripper open"
      also:
        - "gripper open"
        - "i need the gripper opened"
      other:
        - "(rotate|swap|calibrate) the gripper"
        - "open the (cage|valve|guard)"
        - "open the gripper settings"
        - "lock the gripper"
      remarks:
        - "the gripper opens slowly"
        - "is the gripper open"
    pick_up:
      asks:
        - "pick up the {part}"
        - "(grab|grasp) the {part}"
        - "pick that {part} up"
        - "take hold of the {part}"
      also:
        - "i want the {part} picked up"
        - "let's pick up the {part}"
      other:
        - "put down the {part}"
        - "(weld|drop|flip|measure) the {part}"
        - "pick up the box under the {part}"
        - "take a picture of the {part}"
      remarks:
        - "it picked up the {part}"
        - "the {part} is hard to pick up"
    home:
      asks:
        - "go home"
        - "(return|head) home"
        - "go back to the home position"
        - "send the arm home"
      also:
        - "home position"
        - "back to home please"
      other:
        - "go (faster|limp|slower)"
        - "(save|change) the home position"
        - "move away from home"
        - "send the arm for repair"
      remarks:
        - "the arm is home"
        - "did it go home"

drone:
  lists:
    height: {from: 5, to: 120}
    target: [barn, red car, radio tower, bridge, boat]
  unlisted:
    target: [blue car, water tower, church, crane]
  intents:
    take_off:
      asks:
        - "take off"
        - "lift off"
        - "get airborne"
        - "launch the drone"
      also:
        - "time for takeoff"
        - "i want the drone in the air"
      other:
        - "take (over|a picture)"
        - "(power|switch) off"
        - "take off the lens cap"
        - "launch the (map|app)"
      remarks:
        - "it took off quickly"
        - "is it safe to take off"
    land:
      asks:
        - "land"
        - "land the (drone|aircraft)"
        - "touch down"
        - "bring the drone in to land"
      also:
        - "i need the drone on the ground"
        - "let's land"
      other:
        - "(hover|flip|reverse)"
        - "(charge|pair|spin) the drone"
        - "(look|slow) down"
        - "lower the landing gear"
      remarks:
        - "the drone has landed"
        - "where did it land"
    altitude:
      asks:
        - "climb to {height} meters"
        - "(rise|ascend) to {height} metres"
        - "go up to {height} meters"
        - "take the drone up to {height} meters"
      also:
        - "up to {height} meters"
        - "i want it up at {height} meters"
      other:
        - "climb by {height} meters"
        - "climb to {height} feet"
        - "(descend|drop) to {height} meters"
        - "go (forward|back) {height} meters"
      remarks:
        - "it climbed to {height} meters"
        - "can this model reach {height} meters"
    orbit:
      asks:
        - "circle the {target}"
        - "orbit the {target}"
        - "fly (around|round) the {target}"
        - "do a loop around the {target}"
      also:
        - "i'd like an orbit of the {target}"
        - "a circle around the {target} please"
      other:
        - "(follow|avoid|photograph) the {target}"
        - "fly (over|under|toward) the {target}"
        - "fly away from the {target}"
        - "zoom in on the {target}"
      remarks:
        - "we circled the {target} earlier"
        - "birds keep flying around the {target}"
    battery:
      kind: question
      asks:
        - "how much battery is left"
        - "how much (charge|power) is left"
        - "what's the battery (level|at)"
        - "how full is the battery"
      also:
        - "tell me the battery level"
        - "check the battery level"
      other:
        - "how much (storage|daylight) is left"
        - "how (hot|old) is the battery"
        - "(eject|drain) the battery"
        - "what's the signal level"
      remarks:
        - "there's plenty of battery left"
        - "i checked the battery level"

hospital_bed:
  lists:
    section: [head, foot, backrest, leg rest, knee section]
    angle: {from: 5, to: 70}
    staff: [nurse, doctor, night nurse, care assistant, midwife]
  unlisted:
    section: [side rail, arm rest, tray table, drip stand]
    staff: [porter, chaplain, head nurse, dietitian]
  intents:
    raise:
      asks:
        - "raise the {section} [to {angle} degrees]"
        - "(lift|elevate) the {section} [to {angle} degrees]"
        - "put the {section} up [to {angle} degrees]"
        - "bring up the {section} [to {angle} degrees]"
      also:
        - "{section} up [to {angle} degrees]"
        - "i'd like the {section} raised [to {angle} degrees]"
      other:
        - "(lock|pad|wipe) the {section}"
        - "raise the {section} by {angle} inches"
        - "warm the {section} up to {angle} degrees"
        - "raise the lamp above the {section}"
      remarks:
        - "the {section} is already raised"
        - "who raised the {section} to {angle} degrees"
    flatten:
      asks:
        - "flatten the bed"
        - "(level|straighten) out the bed"
        - "lay the bed flat"
        - "put my bed back to flat"
      also:
        - "bed flat please"
        - "i want to lie flat"
      other:
        - "(make|strip|tilt|move) the bed"
        - "flatten the (pillow|blanket)"
        - "lay a towel on the bed"
        - "put my bed by the window"
      remarks:
        - "the bed is flat"
        - "i slept with the bed flat"
    call:
      asks:
        - "call the {staff}"
        - "(page|buzz|fetch) the {staff}"
        - "ring for a {staff}"
        - "ask the {staff} to come"
      also:
        - "i need the {staff}"
        - "can i see a {staff}"
      other:
        - "(thank|dismiss) the {staff}"
        - "call off the {staff}"
        - "ask the {staff} to (leave|wait)"
        - "cancel the call to the {staff}"
      remarks:
        - "the {staff} (came|called) earlier"
        - "did anyone call the {staff}"
    pain:
      kind: report
      asks:
        - "i'm in pain"
        - "i'm in a lot of pain"
        - "it (really hurts|hurts badly)"
        - "the pain is (back|unbearable)"
      also:
        - "help me with this pain"
        - "i need something for the pain"
      other:
        - "i'm (thirsty|cold|bored)"
        - "i'm in the wrong room"
        - "the television is broken"
        - "the noise is unbearable"
      remarks:
        - "i'm not in pain"
        - "the pain (has gone|is better)"
        - "it might hurt tomorrow"

laboratory:
  lists:
    sample: [blood samples, control tubes, cell culture, second batch]
    minutes: {from: 2, to: 60}
    degrees: {from: 20, to: 65}
    reagent: [ethanol, buffer, saline, distilled water, acetic acid]
  unlisted:
    sample: [urine samples, first batch, spare tubes, swabs]
    reagent: [methanol, tap water, nitric acid, bleach]
  intents:
    spin:
      asks:
        - "spin the {sample} for {minutes} minutes"
        - "centrifuge the {sample} for {minutes} minutes"
        - "spin down the {sample} for {minutes} minutes"
        - "give the {sample} {minutes} minutes in the centrifuge"
      also:
        - "the {sample} should get a {minutes} minute spin"
        - "i need the {sample} spun for {minutes} minutes"
      other:
        - "(shake|heat|chill|stain) the {sample} for {minutes} minutes"
        - "spin the {sample} (in|every) {minutes} minutes"
        - "spin the {sample} for {minutes} seconds"
        - "give the {sample} {minutes} minutes in the freezer"
      remarks:
        - "i spun the {sample} for {minutes} minutes"
        - "why spin the {sample} for {minutes} minutes"
    incubator:
      asks:
        - "set the incubator to {degrees} degrees"
        - "(adjust|turn) the incubator to {degrees} degrees"
        - "set the incubator temperature to {degrees}"
        - "make it {degrees} degrees in the incubator"
      also:
        - "incubator {degrees} degrees"
        - "i want the incubator at {degrees} degrees"
      other:
        - "set the (water bath|oven|hot plate) to {degrees} degrees"
        - "adjust the incubator by {degrees} degrees"
        - "set the incubator to {degrees} percent humidity"
        - "set the incubator alarm to {degrees} degrees"
      remarks:
        - "the incubator reads {degrees} degrees"
        - "was the incubator set to {degrees} degrees"
    dispense:
      asks:
        - "dispense some {reagent}"
        - "(pour|pipette) some {reagent}"
        - "dispense a dose of {reagent}"
        - "measure out some {reagent}"
      also:
        - "i need some {reagent} dispensed"
        - "a dose of {reagent} please"
      other:
        - "(order|boil|freeze|dilute) some {reagent}"
        - "dispose of the {reagent}"
        - "measure the temperature of the {reagent}"
        - "throw out some {reagent}"
      remarks:
        - "it dispensed too much {reagent}"
        - "who poured the {reagent}"
    stock:
      kind: question
      asks:
        - "how much {reagent} is left"
        - "how much {reagent} (do we have|remains)"
        - "what's our stock of {reagent}"
        - "how are we doing for {reagent}"
      also:
        - "check how much {reagent} is left"
        - "tell me our {reagent} stock"
      other:
        - "how much does {reagent} cost"
        - "how much {reagent} was spilled"
        - "when does the {reagent} expire"
        - "use up the {reagent} that's left"
      remarks:
        - "there's a little {reagent} left"
        - "she asked how much {reagent} we have"

dental_surgery:
  lists:
    tooth: {from: 1, to: 32}
    finding: [cavity, crown, filling, crack, root canal]
    state: ['on', 'off']
  unlisted:
    finding: [veneer, bridge, temporary filling, chip]
    state: [brighter, dimmer, away, around]
  intents:
    recline:
      asks:
        - "recline the chair"
        - "(tilt|tip|lean) the chair back"
        - "recline the patient's seat"
        - "lay the patient back"
      also:
        - "chair back please"
        - "i need the chair reclined"
      other:
        - "(swivel|disinfect|raise) the chair"
        - "tilt the (mirror|screen) back"
        - "call the patient back"
        - "tilt the chair forward"
      remarks:
        - "the chair reclines smoothly"
        - "is the chair reclined"
    suction:
      asks:
        - "turn {state} the suction"
        - "switch the suction {state}"
        - "turn the (aspirator|suction pump) {state}"
        - "put the suction {state}"
      also:
        - "suction {state}"
        - "i want the suction {state}"
      other:
        - "turn {state} the (drill|scaler|lamp)"
        - "turn (up|down) the suction"
        - "(flush|test) the suction"
        - "turn the suction alarm {state}"
      remarks:
        - "the suction was {state}"
        - "who turned the suction {state}"
    chart:
      asks:
        - "chart a {finding} on tooth {tooth}"
        - "(record|note|log) a {finding} on tooth {tooth}"
        - "mark tooth number {tooth} with a {finding}"
        - "put down a {finding} for tooth {tooth}"
      also:
        - "tooth {tooth} {finding}"
        - "i want a {finding} charted on tooth {tooth}"
      other:
        - "(erase|photograph|price) the {finding} on tooth {tooth}"
        - "chart a {finding} next to tooth {tooth}"
        - "bill for a {finding} on tooth {tooth}"
        - "(numb|polish|extract) tooth {tooth}"
      remarks:
        - "we charted a {finding} on tooth {tooth} last year"
        - "was there a {finding} on tooth {tooth}"
    show_xray:
      asks:
        - "show the x rays"
        - "(display|open) the x rays"
        - "show me the radiographs"
        - "(pull|bring) up the x rays"
      also:
        - "x rays on screen"
        - "i'd like to see the x rays"
      other:
        - "(take|print|delete|hide) the x rays"
        - "show the (bill|consent form)"
        - "send off the x rays"
        - "show the cost of the x rays"
      remarks:
        - "the x rays show nothing"
        - "he has seen the x rays"

farm:
  lists:
    animals: [cows, sheep, pigs, laying hens, calves]
    field: [top field, river meadow, paddock, yard, north pasture]
    kilos: {from: 5, to: 100}
  unlisted:
    animals: [goats, horses, broiler hens, ducks]
    field: [bottom field, south pasture, orchard, hay meadow]
  intents:
    feed:
      asks:
        - "feed the {animals} {kilos} kilos"
        - "give the {animals} {kilos} kilos of feed"
        - "feed {kilos} kilograms to the {animals}"
        - "dish out {kilos} kilos of food for the {animals}"
      also:
        - "{kilos} kilos of feed for the {animals}"
        - "the {animals} need feeding {kilos} kilos"
      other:
        - "feed the {animals} {kilos} (pounds|bales)"
        - "give the {animals} {kilos} kilos of bedding"
        - "order {kilos} kilos of feed for the {animals}"
        - "feed the {animals} {kilos} kilos less"
      remarks:
        - "the {animals} ate {kilos} kilos"
        - "did you feed the {animals} {kilos} kilos"
    open_gate:
      asks:
        - "open the {field} gate"
        - "open the gate to the {field}"
        - "open up the gate at the {field}"
        - "swing the {field} gate open"
      also:
        - "{field} gate open please"
        - "i need the {field} gate opened"
      other:
        - "(paint|mend|padlock) the {field} gate"
        - "open the {field} (tap|sluice|shed)"
        - "open the {field} gate camera"
        - "swing the {field} gate shut"
      remarks:
        - "someone left the {field} gate open"
        - "is the {field} gate open"
    plough:
      asks:
        - "(plough|plow) the {field}"
        - "till the {field}"
        - "(plough|plow) up the {field}"
        - "turn over the soil in the {field}"
      also:
        - "the {field} needs ploughing"
        - "i want the {field} plowed"
      other:
        - "(sow|spray|harvest|fence) the {field}"
        - "plow the road to the {field}"
        - "test the soil in the {field}"
        - "plough around the {field}"
      remarks:
        - "dad ploughed the {field}"
        - "when was the {field} plowed"
    escaped:
      kind: report
      asks:
        - "the {animals} have escaped"
        - "the {animals} (got out|are loose)"
        - "some of the {animals} have broken out"
        - "the {animals} have got through the fence"
      also:
        - "help the {animals} are loose"
        - "raise the alarm about the escaped {animals}"
      other:
        - "the {animals} (are sick|are limping)"
        - "the {animals} are out of water"
        - "the dog has escaped"
        - "the {animals} have stopped eating"
      remarks:
        - "the {animals} haven't escaped"
        - "the {animals} could get out one day"
        - "the {animals} are back in"

lift:
  lists:
    floor: {from: 1, to: 40}
    place: [lobby, basement, roof terrace, car park, ground floor]
  unlisted:
    place: [mezzanine, roof garden, penthouse, loading dock]
  intents:
    floor:
      asks:
        - "go to floor {floor}"
        - "(head|travel) to floor {floor}"
        - "go to level {floor}"
        - "take (me|us) to floor {floor}"
      also:
        - "floor {floor} please"
        - "i'm trying to get to level {floor}"
      other:
        - "go (up|down) {floor} floors"
        - "(skip|lock|cancel) floor {floor}"
        - "go past floor {floor}"
        - "take me to room {floor}"
      remarks:
        - "(she works|they live) on floor {floor}"
        - "does this go to floor {floor}"
    send:
      asks:
        - "send the lift to the {place}"
        - "send the elevator to the {place}"
        - "(dispatch|move) the lift to the {place}"
        - "get the elevator over to the {place}"
      also:
        - "lift to the {place}"
        - "we need the elevator at the {place}"
      other:
        - "send (security|a cleaner) to the {place}"
        - "move the lift away from the {place}"
        - "stop the elevator going to the {place}"
        - "send me directions to the {place}"
      remarks:
        - "the lift went to the {place}"
        - "is the elevator at the {place}"
    hold:
      asks:
        - "hold the doors"
        - "hold the (door|doors) open"
        - "keep the doors open"
        - "stop the doors from closing"
      also:
        - "doors open a bit longer"
        - "i need the doors held"
      other:
        - "(close|clean|lock) the doors"
        - "hold (my calls|the rail)"
        - "keep the doors shut"
        - "stop the doors from opening"
      remarks:
        - "he held the doors"
        - "the doors stay open too long"
    stuck:
      kind: report
      asks:
        - "the lift is stuck"
        - "the elevator (is|has got) stuck"
        - "(i'm|we're) trapped in the lift"
        - "we've stopped between floors"
      also:
        - "get us out of this lift"
        - "help i'm stuck in the elevator"
      other:
        - "the lift is (dirty|too hot)"
        - "the elevator light is out"
        - "my suitcase zip is stuck"
        - "i dropped my keys in the lift"
      remarks:
        - "the lift isn't stuck any more"
        - "i'd hate to be trapped in a lift"
        - "the elevator is moving again"

office_printer:
  lists:
    document: [report, invoice, agenda, seating plan, contract]
    copies: {from: 2, to: 50}
    colour: [black, cyan, magenta, yellow]
  unlisted:
    document: [floor plan, receipt, annual report, payslip]
    colour: [white, light cyan, photo black, green]
  intents:
    print:
      asks:
        - "print {copies} copies of the {document}"
        - "print (out|off) {copies} copies of the {document}"
        - "print the {document} {copies} times"
        - "run off {copies} copies of my {document}"
      also:
        - "i need {copies} printouts of the {document}"
        - "{copies} printed copies of the {document} please"
      other:
        - "(shred|staple|laminate|bind) {copies} copies of the {document}"
        - "print page {copies} of the {document}"
        - "print {copies} pages of the {document}"
        - "print the {document} at {copies} percent"
      remarks:
        - "i printed {copies} copies of the {document}"
        - "who printed the {document} {copies} times"
    scan:
      asks:
        - "scan the {document}"
        - "(digitize|scan) this {document}"
        - "scan my {document} in"
        - "make a scan of the {document}"
      also:
        - "i want the {document} scanned"
        - "a scan of the {document} please"
      other:
        - "(fax|fold|sign) the {document}"
        - "scan the {document} for viruses"
        - "delete the scan of the {document}"
        - "make a summary of the {document}"
      remarks:
        - "the {document} was scanned crooked"
        - "have you scanned the {document}"
    cancel:
      asks:
        - "cancel the print job"
        - "(abort|kill) the print job"
        - "cancel my printout"
        - "call off the printing"
      also:
        - "i want that print job cancelled"
        - "no more printing"
      other:
        - "(repeat|prioritize|resume) the print job"
        - "cancel the (toner order|service visit)"
        - "cancel the printer lease"
        - "speed up the printing"
      remarks:
        - "the print job got cancelled"
        - "who cancelled my printout"
    toner:
      kind: question
      asks:
        - "how much {colour} toner is left"
        - "how much {colour} ink is there"
        - "what's the {colour} toner level"
        - "how full is the {colour} cartridge"
      also:
        - "check the {colour} toner level"
        - "tell me how much {colour} ink is left"
      other:
        - "how much is {colour} toner"
        - "how much paper is left"
        - "(order|replace) the {colour} toner"
        - "where is the {colour} cartridge"
      remarks:
        - "there's lots of {colour} toner left"
        - "i checked the {colour} ink"

meeting_room:
  lists:
    room: [boardroom, huddle room, training room, blue room, studio]
    minutes: {from: 5, to: 90}
    source: [laptop, tablet, document camera, room computer]
  unlisted:
    room: [green room, break room, library, auditorium]
    source: [phone, ceiling camera, guest laptop, console]
  intents:
    book:
      asks:
        - "book the {room} for {minutes} minutes"
        - "reserve the {room} for {minutes} minutes"
        - "book out the {room} for {minutes} minutes"
        - "get me a {minutes} minute slot in the {room}"
      also:
        - "i need the {room} for {minutes} minutes"
        - "can we have the {room} for {minutes} minutes"
      other:
        - "(air|heat|record) the {room} for {minutes} minutes"
        - "book the {room} in {minutes} minutes"
        - "book the {room} for {minutes} people"
        - "shorten the {room} booking by {minutes} minutes"
      remarks:
        - "sales booked the {room} for {minutes} minutes"
        - "who has the {room} for {minutes} minutes"
    join:
      asks:
        - "join the meeting"
        - "(enter|join) the conference call"
        - "dial in to the meeting"
        - "connect us to the meeting"
      also:
        - "let's join the meeting"
        - "we want to get on the call"
      other:
        - "(leave|record|postpone|lock) the meeting"
        - "join the (wifi|mailing list)"
        - "drop out of the meeting"
        - "connect us to reception"
      remarks:
        - "she joined the meeting late"
        - "has everybody joined the meeting"
    share:
      asks:
        - "show the {source} on the screen"
        - "(display|mirror) the {source} on the screen"
        - "put the {source} up on the display"
        - "switch the screen to the {source}"
      also:
        - "{source} on screen"
        - "we want to see the {source} on the display"
      other:
        - "take the {source} off the screen"
        - "show the screen on the {source}"
        - "(charge|mute|restart) the {source}"
        - "switch the speakers to the {source}"
      remarks:
        - "the {source} was on the screen"
        - "why is the {source} on the display"
    free:
      kind: question
      asks:
        - "is the {room} free"
        - "is the {room} (available|vacant)"
        - "is the {room} free right now"
        - "is the {room} up for grabs"
      also:
        - "check whether the {room} is free"
        - "tell me if the {room} is available"
      other:
        - "is the {room} (clean|soundproof|upstairs)"
        - "free up the {room}"
        - "is the coffee in the {room} free"
        - "how big is the {room}"
      remarks:
        - "the {room} is free"
        - "i thought the {room} was available"

slide_presentation:
  lists:
    slide: {from: 1, to: 60}
    tool: [laser pointer, captions, speaker notes, timer, slide numbers]
  unlisted:
    tool: [mouse pointer, page numbers, grid, ruler]
  intents:
    next:
      asks:
        - "go to the next slide"
        - "(move|advance) to the next slide"
        - "show the next slide"
        - "go forward one slide"
      also:
        - "next slide [please]"
        - "on to the next slide"
      other:
        - "(delete|duplicate|hide) the next slide"
        - "go to the next (section|deck)"
        - "go to the last slide"
        - "print the next slide"
      remarks:
        - "the next slide is my favourite"
        - "what's on the next slide"
    previous:
      asks:
        - "go back a slide"
        - "(step|flip) back one slide"
        - "go to the previous slide"
        - "show the slide before this one"
      also:
        - "previous slide"
        - "back one slide please"
      other:
        - "go back (three slides|to the start)"
        - "(edit|remove) the previous slide"
        - "go to the previous deck"
        - "insert a slide before this one"
      remarks:
        - "we went back a slide"
        - "the previous slide had a typo"
    goto:
      asks:
        - "go to slide {slide}"
        - "(jump|skip) to slide {slide}"
        - "show slide number {slide}"
        - "bring up slide {slide}"
      also:
        - "slide {slide} please"
        - "i'd like to see slide {slide}"
      other:
        - "skip slide {slide}"
        - "go forward {slide} slides"
        - "(copy|export|animate) slide {slide}"
        - "move this chart to slide {slide}"
      remarks:
        - "as we saw on slide {slide}"
        - "is that on slide {slide}"
    hide_tool:
      asks:
        - "hide the {tool}"
        - "(disable|dismiss) the {tool}"
        - "turn the {tool} off"
        - "take the {tool} off the screen"
      also:
        - "{tool} off"
        - "i want the {tool} hidden"
      other:
        - "(show|enlarge|move) the {tool}"
        - "turn the {tool} (on|red)"
        - "hide everything but the {tool}"
        - "hide the (toolbar|logo)"
      remarks:
        - "i usually hide the {tool}"
        - "who turned the {tool} off"
