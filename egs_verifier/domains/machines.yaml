# Model-written voice-command domains (machines), used to seed generated training data.

gates_and_shutters:
  lists:
    gate: ["front gate", "side gate", "driveway gate", "barrier"]
    percent: {"from": 1, "to": 100}
  unlisted:
    gate: ["back gate", "inner side gate", "front gate hatch", "turnstile"]
  intents:
    open_gate:
      asks:
        - "open the {gate}"
        - "open up the {gate}"
        - "open the {gate} right up"
        - "swing the {gate} open"
      also:
        - "{gate} open"
        - "i (want|need) the {gate} open"
        - "can i have the {gate} open"
        - "i'd like the {gate} opened"
      other:
        - "close the {gate}"
        - "lock the {gate}"
        - "oil the {gate}"
        - "block the {gate}"
        - "open the {gate} camera"
        - "open the {gate} keypad"
      remarks:
        - "the {gate} is open"
        - "who opened the {gate}"
    raise_shutters:
      asks:
        - "raise the shutters"
        - "lift the shutters"
        - "raise all the shutters"
        - "roll the shutters [back] up"
      also:
        - "shutters up"
        - "i want the shutters up"
        - "can i have the shutters raised"
        - "i'd like the shutters up"
      other:
        - "lower the shutters"
        - "roll the shutters down"
        - "tilt the shutters"
        - "raise the awning"
        - "raise the shutter speed"
        - "raise the neighbour's shutters"
      remarks:
        - "the shutters are up"
        - "we raised the shutters earlier"
    slats:
      asks:
        - "set the slats to {percent} percent"
        - "adjust the slats to {percent} percent"
        - "set the louvres to {percent} percent"
        - "set all the slats to {percent} percent"
      also:
        - "slats {percent} percent"
        - "make the slats {percent} percent"
        - "i want the slats at {percent} percent"
        - "can i have the slats at {percent} percent"
      other:
        - "set the lights to {percent} percent"
        - "set the slats to {percent} degrees"
        - "move the slats by {percent} percent"
        - "limit the slats to {percent} percent"
        - "set the slat motor to {percent} percent"
        - "set the canopy to {percent} percent"
      remarks:
        - "the slats are at {percent} percent"
        - "why are the slats at {percent} percent"
    jammed:
      kind: report
      asks:
        - "the {gate} is stuck"
        - "the {gate} is jammed"
        - "the {gate} is all jammed up"
        - "the {gate} won't budge"
      also:
        - "{gate} stuck"
        - "i need help with the {gate} being stuck"
        - "help the {gate} has jammed"
        - "{gate} jammed again"
      other:
        - "the {gate} is rusty"
        - "the {gate} is noisy"
        - "the {gate} is dented"
        - "the {gate} bell is stuck"
        - "the {gate} key is stuck"
        - "the lift is stuck"
      remarks:
        - "the {gate} isn't stuck any more"
        - "the {gate} might get stuck in winter"

greenhouse:
  lists:
    crop: ["tomatoes", "seedlings", "orchids", "sweet peppers"]
    degrees: {"from": 5, "to": 35}
  unlisted:
    crop: ["cherry tomatoes", "hot peppers", "seedlings outside", "melons"]
  intents:
    fan_on:
      asks:
        - "turn on the fan"
        - "switch on the fan"
        - "turn on the blower"
        - "turn the fan back on"
      also:
        - "fan on"
        - "i (want|need) the fan on"
        - "can i have the fan on"
        - "i'd like the fan running"
      other:
        - "turn off the fan"
        - "turn up the fan"
        - "turn down the fan"
        - "turn on the pump"
        - "turn on the fan heater"
        - "turn on the fan timer"
      remarks:
        - "the fan is on"
        - "who turned on the fan"
    mist:
      asks:
        - "mist the {crop}"
        - "spritz the {crop}"
        - "mist all the {crop}"
        - "give the {crop} a misting"
      also:
        - "mist for the {crop}"
        - "i want the {crop} misted"
        - "can i have the {crop} misted"
        - "the {crop} need a misting"
      other:
        - "feed the {crop}"
        - "shade the {crop}"
        - "prune the {crop}"
        - "pick the {crop}"
        - "mist the floor"
        - "mist the {crop} labels"
      remarks:
        - "i misted the {crop} already"
        - "the {crop} like mist"
    warmth:
      asks:
        - "set the temperature to {degrees} degrees"
        - "adjust the temperature to {degrees} degrees"
        - "set the heat to {degrees} degrees"
        - "put the temperature back to {degrees} degrees"
      also:
        - "temperature {degrees} degrees"
        - "make it {degrees} degrees"
        - "i want it at {degrees} degrees"
        - "can i have {degrees} degrees in here"
      other:
        - "raise the temperature by {degrees} degrees"
        - "drop the temperature by {degrees} degrees"
        - "set the vents to {degrees} degrees"
        - "set the water temperature to {degrees} degrees"
        - "set the temperature alarm to {degrees} degrees"
        - "set the humidity to {degrees} percent"
      remarks:
        - "it was {degrees} degrees at noon"
        - "is the temperature {degrees} degrees"
    humidity:
      kind: question
      asks:
        - "what is the humidity"
        - "what's the humidity [in] here"
        - "what is the humidity level"
        - "how humid is it"
      also:
        - "tell me the humidity"
        - "check the humidity"
        - "humidity reading"
        - "i'd like to know the humidity"
      other:
        - "what is the temperature"
        - "what is the humidity limit"
        - "what was the humidity yesterday"
        - "what is the outdoor humidity"
        - "raise the humidity"
        - "log the humidity"
      remarks:
        - "the humidity is fine"
        - "i checked the humidity"

sauna:
  lists:
    scent: ["birch", "eucalyptus", "pine", "wild mint"]
    minutes: {"from": 2, "to": 60}
  unlisted:
    scent: ["smoked birch", "pine tar", "lemon eucalyptus", "cedar"]
  intents:
    heat:
      asks:
        - "heat the sauna"
        - "warm the sauna"
        - "heat the sauna [back] up"
        - "fire up the sauna"
      also:
        - "sauna on"
        - "i want the sauna hot"
        - "can i have the sauna heated"
        - "make it hot in the sauna"
      other:
        - "cool the sauna"
        - "air the sauna"
        - "clean the sauna"
        - "heat the pool"
        - "heat the sauna towels"
        - "heat the sauna porch"
      remarks:
        - "the sauna is heating up"
        - "did you heat the sauna"
    stove_off:
      asks:
        - "turn off the stove"
        - "shut off the stove"
        - "turn off the heater"
        - "switch the stove right off"
      also:
        - "stove off"
        - "i want the stove off"
        - "can i have the stove off"
        - "i'd like the heater off"
      other:
        - "turn down the stove"
        - "turn up the stove"
        - "turn off the radio"
        - "turn off the stove light"
        - "turn off the shower heater"
        - "wipe off the stove"
      remarks:
        - "the stove is off"
        - "the stove turns off by itself"
    scent:
      asks:
        - "add {scent} to the steam"
        - "add some {scent} to the steam"
        - "add {scent} to the vapour"
        - "mix {scent} into the steam"
      also:
        - "{scent} in the steam"
        - "i want {scent} in the steam"
        - "can i have {scent} steam"
        - "i'd like some {scent} in the steam"
      other:
        - "remove {scent} from the steam"
        - "add {scent} to the bath"
        - "add {scent} to the order"
        - "add salt to the steam"
        - "add {scent} to the steam schedule"
        - "keep {scent} out of the steam"
      remarks:
        - "there's {scent} in the steam"
        - "she added {scent} to the steam"
    extend:
      asks:
        - "extend the session by {minutes} minutes"
        - "lengthen the session by {minutes} minutes"
        - "extend my session by {minutes} minutes"
        - "prolong the whole session by {minutes} minutes"
      also:
        - "{minutes} more minutes"
        - "make it {minutes} minutes longer"
        - "i need another {minutes} minutes"
        - "can i have {minutes} minutes more"
      other:
        - "shorten the session by {minutes} minutes"
        - "delay the session by {minutes} minutes"
        - "extend the session to {minutes} minutes"
        - "extend the break by {minutes} minutes"
        - "extend the next session by {minutes} minutes"
        - "extend the session by {minutes} hours"
      remarks:
        - "the session ran over by {minutes} minutes"
        - "we extended it by {minutes} minutes last time"

wheelchair:
  lists:
    part: ["seat", "left footrest", "right footrest", "headrest"]
    level: {"from": 1, "to": 8}
  unlisted:
    part: ["seat cushion", "spare headrest", "left armrest", "tray"]
  intents:
    lift:
      asks:
        - "raise the {part}"
        - "lift the {part}"
        - "raise the {part} up"
        - "bring the {part} [back] up"
      also:
        - "{part} up"
        - "i need the {part} higher"
        - "make the {part} higher"
        - "can i have the {part} up"
      other:
        - "lower the {part}"
        - "bring the {part} down"
        - "fold the {part}"
        - "tilt the {part}"
        - "raise the {part} cover"
        - "raise the ramp"
      remarks:
        - "the {part} is raised"
        - "the nurse raised the {part}"
    speed:
      asks:
        - "set the speed to {level}"
        - "change the speed to {level}"
        - "set the pace to {level}"
        - "set my speed back to {level}"
      also:
        - "speed {level}"
        - "make it speed {level}"
        - "i want the speed at {level}"
        - "can i have speed {level}"
      other:
        - "set the horn to {level}"
        - "set the reverse speed to {level}"
        - "set the speed warning to {level}"
        - "cut the speed by {level}"
        - "raise the speed by {level}"
        - "set the tilt to {level}"
      remarks:
        - "the speed is set to {level}"
        - "speed {level} felt fast"
    brakes:
      asks:
        - "lock the brakes"
        - "engage the brakes"
        - "lock both brakes"
        - "put the brakes [back] on"
      also:
        - "brakes on"
        - "i need the brakes on"
        - "can i have the brakes locked"
        - "i want the brakes locked"
      other:
        - "unlock the brakes"
        - "disengage the brakes"
        - "take the brakes off"
        - "test the brakes"
        - "lock the joystick"
        - "lock the brake settings"
      remarks:
        - "the brakes are locked"
        - "are the brakes on"
    range:
      kind: question
      asks:
        - "how much battery is left"
        - "how much battery is remaining"
        - "how much charge is left"
        - "how much battery is there left"
      also:
        - "tell me how much battery is left"
        - "check the battery level"
        - "battery level"
        - "i need to know the battery level"
      other:
        - "how much time is left"
        - "how much phone battery is left"
        - "how much battery was used"
        - "how much is a battery"
        - "charge the battery"
        - "save the battery"
      remarks:
        - "there's plenty of battery left"
        - "the battery is new"

sewing_machine:
  lists:
    stitch: ["zigzag", "straight", "blind hem", "overlock"]
    level: {"from": 1, "to": 9}
  unlisted:
    stitch: ["triple zigzag", "stretch blind hem", "straight reverse", "satin"]
  intents:
    stitch:
      asks:
        - "select the {stitch} stitch"
        - "choose the {stitch} stitch"
        - "pick the {stitch} stitch"
        - "switch over to the {stitch} stitch"
      also:
        - "{stitch} stitch"
        - "make it a {stitch} stitch"
        - "i want the {stitch} stitch"
        - "can i have the {stitch} stitch"
      other:
        - "deselect the {stitch} stitch"
        - "delete the {stitch} stitch"
        - "explain the {stitch} stitch"
        - "widen the {stitch} stitch"
        - "select the {stitch} foot"
        - "select the {stitch} stitch tutorial"
      remarks:
        - "the {stitch} stitch is selected"
        - "i like the {stitch} stitch"
    thread:
      asks:
        - "thread the needle"
        - "thread up the needle"
        - "thread my needle"
        - "put the thread through the needle"
      also:
        - "i need the needle threaded"
        - "can i have the needle threaded"
        - "i'd like the needle threaded"
        - "thread through the needle please"
      other:
        - "unthread the needle"
        - "change the needle"
        - "raise the needle"
        - "thread the bobbin"
        - "thread the twin needle"
        - "pull the thread out of the needle"
      remarks:
        - "the needle is threaded"
        - "did you thread the needle"
    foot:
      asks:
        - "lower the foot"
        - "drop the foot"
        - "lower the presser foot"
        - "put the foot [back] down"
      also:
        - "foot down"
        - "i want the foot down"
        - "can i have the foot lowered"
        - "i need the presser foot down"
      other:
        - "lift the foot"
        - "put the foot up"
        - "remove the foot"
        - "lower the needle"
        - "lower the foot pressure"
        - "lower the feed dogs"
      remarks:
        - "the foot is down"
        - "i forgot to lower the foot yesterday"
    tension:
      asks:
        - "set the tension to {level}"
        - "adjust the tension to {level}"
        - "set the tightness to {level}"
        - "put the tension back to {level}"
      also:
        - "tension {level}"
        - "make the tension {level}"
        - "i want the tension at {level}"
        - "can i have tension {level}"
      other:
        - "set the width to {level}"
        - "set the length to {level}"
        - "set the bobbin tension to {level}"
        - "loosen the tension by {level}"
        - "raise the tension by {level}"
        - "set the tension limit to {level}"
      remarks:
        - "the tension is set to {level}"
        - "is the tension {level}"

three_d_printer:
  lists:
    filament: ["nylon", "black plastic", "clear resin", "carbon"]
    degrees: {"from": 30, "to": 110}
  unlisted:
    filament: ["glass filled nylon", "matte black plastic", "carbon blend", "wood"]
  intents:
    load:
      asks:
        - "load the {filament}"
        - "insert the {filament}"
        - "load up the {filament}"
        - "feed the {filament} [back] in"
      also:
        - "{filament} in"
        - "i want the {filament} loaded"
        - "can i have the {filament} loaded"
        - "i need the {filament} in the printer"
      other:
        - "unload the {filament}"
        - "feed the {filament} out"
        - "dry the {filament}"
        - "weigh the {filament}"
        - "load the {filament} profile"
        - "order the {filament}"
      remarks:
        - "the {filament} is loaded"
        - "who loaded the {filament}"
    pause:
      asks:
        - "pause the print"
        - "suspend the print"
        - "pause the job"
        - "pause the whole print"
      also:
        - "print on hold"
        - "i need the print paused"
        - "can i have the print paused"
        - "i want the print on hold"
      other:
        - "unpause the print"
        - "cancel the print"
        - "restart the print"
        - "pause the camera"
        - "pause the print video"
        - "pause the next print"
      remarks:
        - "the print is paused"
        - "why did the print pause"
    bed:
      asks:
        - "heat the bed to {degrees} degrees"
        - "warm the bed to {degrees} degrees"
        - "heat the plate to {degrees} degrees"
        - "heat the bed up to {degrees} degrees"
      also:
        - "bed {degrees} degrees"
        - "make the bed {degrees} degrees"
        - "i want the bed at {degrees} degrees"
        - "can i have the bed at {degrees} degrees"
      other:
        - "heat the nozzle to {degrees} degrees"
        - "heat the chamber to {degrees} degrees"
        - "heat the bed by {degrees} degrees"
        - "rotate the bed to {degrees} degrees"
        - "cool the bed by {degrees} degrees"
        - "heat the second bed to {degrees} degrees"
      remarks:
        - "the bed reached {degrees} degrees"
        - "is the bed at {degrees} degrees"
    clog:
      kind: report
      asks:
        - "the nozzle is clogged"
        - "the nozzle is blocked"
        - "the nozzle is all clogged up"
        - "the hot end is clogged"
      also:
        - "nozzle clogged"
        - "help the nozzle has clogged"
        - "i need help with a clogged nozzle"
        - "blocked nozzle here"
      other:
        - "the nozzle is loose"
        - "the nozzle is dripping"
        - "the nozzle is cold"
        - "the filter is clogged"
        - "the nozzle fan is clogged"
        - "the nozzle is missing"
      remarks:
        - "the nozzle is unclogged now"
        - "the nozzle clogs if it's damp"

workshop_tools:
  lists:
    tool: ["table saw", "lathe", "drill press", "sander"]
    size: {"from": 2, "to": 90}
  unlisted:
    tool: ["belt sander", "mini lathe", "table saw laser", "router"]
  intents:
    tool_off:
      asks:
        - "switch off the {tool}"
        - "turn off the {tool}"
        - "shut the {tool} right off"
        - "power down the {tool}"
      also:
        - "{tool} off"
        - "i need the {tool} off"
        - "can i have the {tool} off"
        - "i want the {tool} switched off"
      other:
        - "switch on the {tool}"
        - "power up the {tool}"
        - "dust off the {tool}"
        - "slow down the {tool}"
        - "switch off the {tool} lamp"
        - "switch off the radio"
      remarks:
        - "the {tool} is off"
        - "he switched off the {tool}"
    fence:
      asks:
        - "move the fence to {size} millimetres"
        - "slide the fence to {size} millimetres"
        - "move the guide to {size} millimetres"
        - "move the fence over to {size} millimetres"
      also:
        - "fence at {size} millimetres"
        - "make the fence {size} millimetres"
        - "i want the fence at {size} millimetres"
        - "can i have the fence at {size} millimetres"
      other:
        - "move the fence by {size} millimetres"
        - "move the blade to {size} millimetres"
        - "move the fence to {size} inches"
        - "cut the fence to {size} millimetres"
        - "move the fence stop to {size} millimetres"
        - "move the fence back {size} millimetres"
      remarks:
        - "the fence is at {size} millimetres"
        - "i moved the fence to {size} millimetres"
    clamp:
      asks:
        - "clamp the board"
        - "secure the board"
        - "clamp the plank"
        - "clamp the board down"
      also:
        - "clamps on the board"
        - "i need the board clamped"
        - "can i have the board clamped"
        - "i want the board held down"
      other:
        - "unclamp the board"
        - "flip the board"
        - "sand the board"
        - "clamp the pipe"
        - "clamp the other board"
        - "measure the board"
      remarks:
        - "the board is clamped"
        - "did you clamp the board"
    vacuum:
      asks:
        - "start the extractor"
        - "run the extractor"
        - "start up the extractor"
        - "start the dust extractor"
      also:
        - "extractor on"
        - "i want the extractor running"
        - "can i have the extractor on"
        - "i need the extractor on"
      other:
        - "stop the extractor"
        - "empty the extractor"
        - "unplug the extractor"
        - "start the compressor"
        - "start the extractor timer"
        - "start the paint extractor"
      remarks:
        - "the extractor is running"
        - "the extractor starts slowly"

crane:
  lists:
    load: ["pallet", "steel beam", "skip", "container"]
    metres: {"from": 2, "to": 40}
  unlisted:
    load: ["empty skip", "long steel beam", "container lid", "girder"]
  intents:
    hoist:
      asks:
        - "hoist the {load}"
        - "lift the {load}"
        - "hoist the {load} up"
        - "raise the whole {load}"
      also:
        - "{load} up"
        - "i want the {load} lifted"
        - "can i have the {load} up"
        - "i need the {load} hoisted"
      other:
        - "lower the {load}"
        - "drop the {load}"
        - "rotate the {load}"
        - "unhook the {load}"
        - "hoist the {load} chains"
        - "hoist the cage"
      remarks:
        - "the {load} is up"
        - "they hoisted the {load} earlier"
    trolley:
      asks:
        - "move the trolley out {metres} metres"
        - "run the trolley out {metres} metres"
        - "move the carriage out {metres} metres"
        - "move the trolley out by {metres} metres"
      also:
        - "trolley out {metres} metres"
        - "i want the trolley out {metres} metres"
        - "can i have the trolley out {metres} metres"
        - "i need the trolley {metres} metres further out"
      other:
        - "move the trolley in {metres} metres"
        - "move the boom out {metres} metres"
        - "move the trolley out {metres} feet"
        - "move the trolley out to {metres} metres"
        - "move the hook down {metres} metres"
        - "move the rear trolley out {metres} metres"
      remarks:
        - "the trolley went out {metres} metres"
        - "is the trolley out {metres} metres"
    swing:
      asks:
        - "swing the jib left"
        - "slew the jib left"
        - "swing the arm left"
        - "swing the jib over to the left"
      also:
        - "jib left"
        - "i want the jib to the left"
        - "can i have the jib further left"
        - "i need the jib over to the left"
      other:
        - "swing the jib right"
        - "swing the camera left"
        - "swing the cab left"
        - "tilt the jib left"
        - "swing the jib light left"
        - "swing the fly jib left"
      remarks:
        - "the jib swung left"
        - "the wind pushes the jib left"
    weight:
      kind: question
      asks:
        - "how heavy is the {load}"
        - "how heavy is the whole {load}"
        - "how heavy is the {load} there"
        - "what does the {load} weigh"
      also:
        - "tell me the weight of the {load}"
        - "check what the {load} weighs"
        - "{load} weight"
        - "i need the weight of the {load}"
      other:
        - "how high is the {load}"
        - "how wide is the {load}"
        - "how heavy is the hook"
        - "how heavy is the {load} sling"
        - "where is the {load}"
        - "lighten the {load}"
      remarks:
        - "the {load} is heavy"
        - "we weighed the {load}"

tractor:
  lists:
    implement: ["plough", "mower", "seed drill", "trailer"]
    gear: {"from": 1, "to": 12}
  unlisted:
    implement: ["front mower", "tipping trailer", "plough wheel", "baler"]
  intents:
    hitch:
      asks:
        - "hitch the {implement}"
        - "attach the {implement}"
        - "hitch up the {implement}"
        - "hook the {implement} [back] on"
      also:
        - "{implement} on the hitch"
        - "i want the {implement} hitched"
        - "can i have the {implement} attached"
        - "i need the {implement} hooked up"
      other:
        - "unhitch the {implement}"
        - "detach the {implement}"
        - "wash the {implement}"
        - "lift the {implement}"
        - "attach the {implement} cable"
        - "hitch the sprayer"
      remarks:
        - "the {implement} is hitched"
        - "dad hitched the {implement}"
    gear:
      asks:
        - "shift to gear {gear}"
        - "change to gear {gear}"
        - "shift over to gear {gear}"
        - "go into gear {gear}"
      also:
        - "gear {gear}"
        - "make it gear {gear}"
        - "i want gear {gear}"
        - "can i have gear {gear}"
      other:
        - "shift out of gear {gear}"
        - "skip gear {gear}"
        - "shift to range {gear}"
        - "shift to reverse gear {gear}"
        - "shift up {gear} gears"
        - "disable gear {gear}"
      remarks:
        - "we're in gear {gear}"
        - "gear {gear} is noisy"
    steering:
      asks:
        - "engage auto steer"
        - "activate auto steer"
        - "engage automatic steering"
        - "switch auto steer [back] on"
      also:
        - "auto steer on"
        - "i want auto steer on"
        - "can i have auto steer on"
        - "i'd like auto steer engaged"
      other:
        - "disengage auto steer"
        - "deactivate auto steer"
        - "calibrate auto steer"
        - "switch auto steer off"
        - "engage auto throttle"
        - "engage auto steer logging"
      remarks:
        - "auto steer is engaged"
        - "is auto steer on"
    fuel:
      kind: question
      asks:
        - "how much fuel is left"
        - "how much fuel remains"
        - "how much diesel is left"
        - "how much fuel is left in there"
      also:
        - "tell me how much fuel is left"
        - "check the fuel level"
        - "fuel level"
        - "i want to know the fuel level"
      other:
        - "how much seed is left"
        - "how much oil is left"
        - "how much fuel was used"
        - "how much does fuel cost"
        - "order more fuel"
        - "drain the fuel"
      remarks:
        - "there's enough fuel left"
        - "i topped up the fuel"

telescope:
  lists:
    target: ["mars", "saturn", "the moon", "andromeda"]
    seconds: {"from": 2, "to": 90}
  unlisted:
    target: ["saturn south pole", "the dark moon", "andromeda two", "vega"]
  intents:
    point:
      asks:
        - "point at {target}"
        - "aim at {target}"
        - "point right at {target}"
        - "slew over to {target}"
      also:
        - "over to {target}"
        - "i want to see {target}"
        - "can i have {target} in view"
        - "i'd like a look at {target}"
      other:
        - "point away from {target}"
        - "point below {target}"
        - "point beside {target}"
        - "photograph {target}"
        - "describe {target}"
        - "point the laser at {target}"
      remarks:
        - "we pointed at {target}"
        - "{target} is bright tonight"
    park:
      asks:
        - "park the telescope"
        - "stow the telescope"
        - "park the scope"
        - "put the telescope back in park"
      also:
        - "telescope to park"
        - "i want the telescope parked"
        - "can i have the telescope parked"
        - "i need the telescope stowed"
      other:
        - "unpark the telescope"
        - "align the telescope"
        - "balance the telescope"
        - "park the dome"
        - "park the guide telescope"
        - "park the telescope cart"
      remarks:
        - "the telescope is parked"
        - "did you park the telescope"
    expose:
      asks:
        - "set the exposure to {seconds} seconds"
        - "change the exposure to {seconds} seconds"
        - "set the shutter time to {seconds} seconds"
        - "set the exposure back to {seconds} seconds"
      also:
        - "exposure {seconds} seconds"
        - "make it a {seconds} second exposure"
        - "i want the exposure at {seconds} seconds"
        - "can i have an exposure of {seconds} seconds"
      other:
        - "set the delay to {seconds} seconds"
        - "set the exposure to {seconds} minutes"
        - "extend the exposure by {seconds} seconds"
        - "cut the exposure by {seconds} seconds"
        - "set the exposure gap to {seconds} seconds"
        - "set the guider exposure to {seconds} seconds"
      remarks:
        - "the exposure was {seconds} seconds"
        - "is the exposure {seconds} seconds"
    cover:
      asks:
        - "uncover the mirror"
        - "unveil the mirror"
        - "uncover the whole mirror"
        - "take the cover off the mirror"
      also:
        - "cover off the mirror"
        - "i want the mirror uncovered"
        - "can i have the mirror uncovered"
        - "i need the mirror cover off"
      other:
        - "cover the mirror"
        - "put the cover on the mirror"
        - "cool the mirror"
        - "uncover the eyepiece"
        - "uncover the spare mirror"
        - "uncover the mirror screws"
      remarks:
        - "the mirror is uncovered"
        - "someone uncovered the mirror"

microscope:
  lists:
    filter: ["blue", "green", "polarising", "neutral"]
    number: {"from": 1, "to": 40}
  unlisted:
    filter: ["deep blue", "pale green", "neutral grey", "amber"]
  intents:
    zoom_in:
      asks:
        - "zoom in"
        - "zoom right in"
        - "zoom back in"
        - "zoom in here"
      also:
        - "closer"
        - "make it bigger"
        - "i want it zoomed in"
        - "can i have a closer view"
      other:
        - "zoom out"
        - "zoom right out"
        - "log in"
        - "fade in"
        - "zoom the webcam in"
        - "slide in"
      remarks:
        - "it's zoomed in"
        - "who zoomed in"
    filter:
      asks:
        - "insert the {filter} filter"
        - "put in the {filter} filter"
        - "slide the {filter} filter [back] in"
        - "insert a {filter} filter"
      also:
        - "{filter} filter in"
        - "i want the {filter} filter in"
        - "can i have the {filter} filter"
        - "i need the {filter} filter in place"
      other:
        - "remove the {filter} filter"
        - "slide the {filter} filter out"
        - "clean the {filter} filter"
        - "insert the {filter} slide"
        - "insert the {filter} filter holder"
        - "rotate the {filter} filter"
      remarks:
        - "the {filter} filter is in"
        - "the {filter} filter is scratched"
    slide:
      asks:
        - "show slide {number}"
        - "display slide {number}"
        - "show specimen {number}"
        - "bring up slide {number}"
      also:
        - "slide {number}"
        - "i want to see slide {number}"
        - "can i have slide {number}"
        - "i'd like slide {number} on screen"
      other:
        - "hide slide {number}"
        - "discard slide {number}"
        - "stain slide {number}"
        - "show tray {number}"
        - "show the label of slide {number}"
        - "show slide {number} notes"
      remarks:
        - "slide {number} shows nothing"
        - "i've seen slide {number}"
    capture:
      asks:
        - "capture the image"
        - "grab the image"
        - "capture the picture"
        - "capture the whole image"
      also:
        - "snapshot please"
        - "i want the image captured"
        - "can i have a snapshot"
        - "i need a picture of this"
      other:
        - "delete the image"
        - "invert the image"
        - "sharpen the image"
        - "capture the video"
        - "capture the image settings"
        - "print the image"
      remarks:
        - "the image was captured"
        - "did you capture the image"

recording_studio:
  lists:
    track: ["vocals", "bass", "drums", "rhythm guitar"]
    tempo: {"from": 50, "to": 200}
  unlisted:
    track: ["backing vocals", "synth bass", "drums overhead", "piano"]
  intents:
    mute:
      asks:
        - "mute the {track}"
        - "silence the {track}"
        - "mute all the {track}"
        - "mute the {track} track"
      also:
        - "{track} muted"
        - "i want the {track} muted"
        - "can i have the {track} silenced"
        - "make the {track} silent"
      other:
        - "unmute the {track}"
        - "solo the {track}"
        - "arm the {track}"
        - "pan the {track}"
        - "mute the {track} reverb"
        - "mute the talkback"
      remarks:
        - "we muted the {track}"
        - "who muted the {track}"
    louder:
      asks:
        - "turn up the {track}"
        - "bring up the {track}"
        - "turn the {track} [back] up"
        - "boost the {track}"
      also:
        - "{track} up"
        - "make the {track} louder"
        - "i need more {track}"
        - "can i have the {track} louder"
      other:
        - "turn down the {track}"
        - "bring down the {track}"
        - "back up the {track}"
        - "tune up the {track}"
        - "turn up the {track} echo"
        - "turn up the click"
      remarks:
        - "he turned up the {track}"
        - "i can hear the {track} fine"
    tempo:
      asks:
        - "set the tempo to {tempo}"
        - "change the tempo to {tempo}"
        - "set the beat to {tempo}"
        - "put the tempo back to {tempo}"
      also:
        - "tempo {tempo}"
        - "make it {tempo} beats a minute"
        - "i want the tempo at {tempo}"
        - "can i have the tempo at {tempo}"
      other:
        - "set the gain to {tempo}"
        - "set the delay to {tempo}"
        - "raise the tempo by {tempo}"
        - "drop the tempo by {tempo}"
        - "set the intro tempo to {tempo}"
        - "set the tempo limit to {tempo}"
      remarks:
        - "the tempo was {tempo}"
        - "is the tempo set to {tempo}"
    punch:
      asks:
        - "punch in"
        - "drop in"
        - "punch in here"
        - "punch right in"
      also:
        - "i want to punch in"
        - "i need a punch in here"
        - "can i have a punch in"
        - "i'd like to drop in"
      other:
        - "punch out"
        - "drop out"
        - "fade in"
        - "zoom in"
        - "plug in"
        - "sign in"
      remarks:
        - "we punched in late"
        - "where did you punch in"

hearing_aid:
  lists:
    program: ["restaurant", "music", "outdoor", "quiet room"]
    level: {"from": 1, "to": 10}
  unlisted:
    program: ["live music", "noisy restaurant", "outdoor sport", "lecture"]
  intents:
    program:
      asks:
        - "switch to {program} mode"
        - "change to {program} mode"
        - "switch to the {program} setting"
        - "switch over to {program} mode"
      also:
        - "{program} mode"
        - "make it {program} mode"
        - "i want {program} mode [on]"
        - "can i have {program} mode"
      other:
        - "switch off {program} mode"
        - "switch from {program} mode"
        - "rename {program} mode"
        - "delete {program} mode"
        - "switch the phone to {program} mode"
        - "reset {program} mode"
      remarks:
        - "i'm in {program} mode"
        - "{program} mode works well"
    quieter:
      asks:
        - "turn down the volume"
        - "bring down the volume"
        - "turn down the sound"
        - "turn the volume back down"
      also:
        - "volume down"
        - "make it quieter"
        - "i need it softer"
        - "can i have the volume lower"
      other:
        - "turn up the volume"
        - "turn off the volume"
        - "turn down the treble"
        - "turn down the ringer volume"
        - "turn down the volume beeps"
        - "lock the volume"
      remarks:
        - "the volume went down"
        - "i turned down the volume earlier"
    pair:
      asks:
        - "pair my phone"
        - "connect my phone"
        - "pair my mobile"
        - "pair up with my phone"
      also:
        - "i want my phone paired"
        - "can i have my phone connected"
        - "i need my phone paired"
        - "phone pairing please"
      other:
        - "unpair my phone"
        - "disconnect my phone"
        - "find my phone"
        - "pair my television"
        - "pair my work phone"
        - "pair my phone charger"
      remarks:
        - "my phone is paired"
        - "is my phone connected"
    whistle:
      kind: report
      asks:
        - "my hearing aid is whistling"
        - "my hearing aid is squealing"
        - "my hearing aid keeps on whistling"
        - "my earpiece is whistling"
      also:
        - "hearing aid whistling"
        - "help my hearing aid whistles"
        - "i need help with this whistling"
        - "whistling in my hearing aid again"
      other:
        - "my hearing aid is wet"
        - "my hearing aid is lost"
        - "my hearing aid is loose"
        - "my kettle is whistling"
        - "my hearing aid charger is whistling"
        - "my hearing aid is flat"
      remarks:
        - "my hearing aid stopped whistling"
        - "my hearing aid would whistle under a hat"
