# Model-written, invented voice-command domains (home) that seed generated training data.

lighting:
  lists:
    room: ["kitchen", "living room", "bedroom", "hallway", "porch", "dining room"]
    level: {from: 1, to: 100}
    colour: ["red", "blue", "warm white", "green", "purple"]
  unlisted:
    room: ["garage", "attic", "laundry room", "guest bedroom"]
    colour: ["yellow", "pink", "cool white", "navy blue"]
  intents:
    lights_on:
      asks:
        - "turn on the {room} lights"
        - "(switch|put) on the {room} (light|lights)"
        - "(turn|switch) the {room} (lights|lamps) on"
        - "turn on the lights in the {room}"
        - "light up the {room}"
      also:
        - "{room} lights on"
        - "i (want|need) the lights on in the {room}"
      other:
        - "turn on the {room} (fan|radio|heater)"
        - "turn (up|down) the {room} lights"
        - "(test|replace|unplug) the {room} lights"
        - "turn on the {room} lights (tomorrow|at sunset)"
      remarks:
        - "the {room} lights are on"
        - "who turned on the {room} lights"
        - "are the lights on in the {room}"
    lights_off:
      asks:
        - "turn off the {room} lights"
        - "(switch|shut) off the {room} (light|lights)"
        - "(turn|put) the {room} lights (off|out)"
        - "(kill|cut) the lights in the {room}"
      also:
        - "{room} lights (off|out)"
        - "i'd like the {room} lights off"
      other:
        - "turn off the {room} (speaker|radiator|socket)"
        - "turn off the {room} light (sensor|timer)"
        - "take (down|out) the {room} lights"
        - "turn off (everything|all) but the {room} lights"
      remarks:
        - "the {room} lights went out"
        - "did you turn off the {room} lights"
    brightness:
      asks:
        - "set the {room} lights to {level} percent"
        - "(put|turn) the {room} lights to {level} percent"
        - "set the brightness in the {room} to {level} percent"
        - "make the {room} lights {level} percent bright"
      also:
        - "{room} lights {level} percent"
        - "i want the {room} lights at {level} percent"
      other:
        - "(dim|raise|lower) the {room} lights by {level} percent"
        - "set the {room} (blinds|volume|fan) to {level} percent"
        - "set the {room} lights to {level} (minutes|watts)"
        - "limit the {room} lights to {level} percent"
      remarks:
        - "the {room} lights were at {level} percent"
        - "are the {room} lights set to {level} percent"
    colour:
      asks:
        - "make the [{room}] lights {colour}"
        - "(turn|set) the [{room}] lights to {colour}"
        - "change the [{room}] (lights|lamps) to {colour}"
        - "switch the colour of the [{room}] lights to {colour}"
      also:
        - "[{room}] lights {colour} please"
        - "i'd like the [{room}] lights to be {colour}"
      other:
        - "make the [{room}] lights less {colour}"
        - "(flash|blink) the [{room}] lights {colour}"
        - "paint the {room} {colour}"
        - "make the (screen|clock|keyboard) {colour}"
      remarks:
        - "the [{room}] lights look {colour}"
        - "why are the [{room}] lights {colour}"

climate:
  lists:
    degrees: {from: 15, to: 80}
    step: {from: 2, to: 10}
    room: ["lounge", "office", "main bedroom", "basement", "conservatory"]
  unlisted:
    room: ["loft", "playroom", "spare bedroom", "front office"]
  intents:
    set_temperature:
      asks:
        - "set the thermostat to {degrees} degrees"
        - "(put|turn) the thermostat to {degrees} [degrees]"
        - "(set|change) the temperature to {degrees} degrees"
        - "make it {degrees} degrees in here"
      also:
        - "thermostat {degrees} degrees"
        - "i (want|need) it at {degrees} degrees in here"
      other:
        - "set the (oven|fridge|boiler) to {degrees} degrees"
        - "set the humidity to {degrees} percent"
        - "set the thermostat to {degrees} degrees (overnight|on sundays)"
        - "(lock|calibrate) the thermostat at {degrees} degrees"
      remarks:
        - "the thermostat (says|is set to) {degrees} degrees"
        - "is it {degrees} degrees in here"
    warmer:
      asks:
        - "raise the temperature by {step} degrees"
        - "(increase|boost) the temperature by {step} degrees"
        - "(turn|bump) the (heat|heating) up {step} degrees"
        - "make it {step} degrees warmer"
      also:
        - "{step} degrees warmer"
        - "i'd like it warmer by {step} degrees"
      other:
        - "(lower|drop|reduce) the temperature by {step} degrees"
        - "raise the temperature for {step} (hours|minutes)"
        - "raise the (bed|awning) by {step} degrees"
        - "make it {step} degrees (cooler|colder)"
      remarks:
        - "the temperature rose by {step} degrees"
        - "it was {step} degrees warmer yesterday"
    temperature:
      kind: question
      asks:
        - "what is the temperature in the {room}"
        - "what's the {room} temperature"
        - "how (warm|hot|cold) is it in the {room}"
        - "how many degrees is it in the {room}"
      also:
        - "(tell me|check) the temperature in the {room}"
        - "{room} temperature please"
      other:
        - "what is the (humidity|air quality) in the {room}"
        - "what was the temperature in the {room} last night"
        - "(hold|log) the temperature in the {room}"
        - "how (big|loud|bright) is the {room}"
      remarks:
        - "the temperature in the {room} is fine"
        - "i know how warm it is in the {room}"
    no_heat:
      kind: report
      asks:
        - "the heating isn't working in the {room}"
        - "the {room} (heating|heater) is broken"
        - "there's no heat coming on in the {room}"
        - "the {room} radiator won't warm up"
      also:
        - "no heating in the {room}"
        - "i need help with the broken heating in the {room}"
      other:
        - "the (wifi|fan|socket) isn't working in the {room}"
        - "the {room} radiator is (leaking|rattling)"
        - "the heating won't turn off in the {room}"
        - "there's no (power|water) in the {room}"
      remarks:
        - "the heating is working again in the {room}"
        - "if the {room} heating breaks i'll call someone"

security:
  lists:
    door: ["front door", "back door", "side gate", "garage door", "patio door"]
    mode: ["away", "home", "night", "holiday"]
  unlisted:
    door: ["cellar door", "front gate", "shed", "balcony door"]
    mode: ["guest", "party", "late night", "silent"]
  intents:
    lock:
      asks:
        - "lock the {door}"
        - "(bolt|secure) the {door}"
        - "lock up the {door}"
        - "put the lock on the {door}"
      also:
        - "i (want|need) the {door} locked"
        - "the {door} needs locking"
      other:
        - "(block|watch|open) the {door}"
        - "lock the (car|safe|screen)"
        - "change the lock on the {door}"
        - "lock the {door} (at midnight|in an hour)"
      remarks:
        - "i locked the {door}"
        - "the lock on the {door} is new"
    unlock:
      asks:
        - "unlock the {door}"
        - "(unbolt|unlatch) the {door}"
        - "release the lock on the {door}"
        - "take the lock off the {door}"
      also:
        - "i need the {door} unlocked"
        - "i'd like you to unlock the {door}"
      other:
        - "unlock the (phone|tablet|bike)"
        - "(unblock|rename|film) the {door}"
        - "unlock the {door} (camera|settings)"
        - "unlock the {door} every morning"
      remarks:
        - "someone unlocked the {door}"
        - "who can unlock the {door}"
    arm:
      asks:
        - "arm the alarm in {mode} mode"
        - "(set|activate) the alarm in {mode} mode"
        - "arm the security system for {mode} mode"
        - "put the burglar alarm on {mode} mode"
      also:
        - "alarm to {mode} mode"
        - "i want the alarm armed in {mode} mode"
      other:
        - "(disarm|test|mute) the alarm in {mode} mode"
        - "put the (phone|heating) on {mode} mode"
        - "take the alarm out of {mode} mode"
        - "(edit|delete) the alarm's {mode} mode"
      remarks:
        - "the alarm was armed in {mode} mode"
        - "what does the alarm do in {mode} mode"
    is_locked:
      kind: question
      asks:
        - "is the {door} locked"
        - "is the {door} (bolted|locked up)"
        - "has the {door} been locked"
        - "is the lock on the {door} engaged"
      also:
        - "check (whether|if) the {door} is locked"
        - "tell me if the {door} is locked"
      other:
        - "is the {door} (blocked|damaged|alarmed)"
        - "is the (car|safe) locked"
        - "(when|why) was the {door} locked"
        - "who locked the {door}"
      remarks:
        - "the {door} is locked"
        - "the {door} is usually locked at night"

kitchen_appliances:
  lists:
    heat: {from: 100, to: 450}
    seconds: {from: 5, to: 90}
    drink: ["espresso", "latte", "flat white", "black coffee", "cappuccino"]
  unlisted:
    drink: ["mocha", "hot chocolate", "iced latte", "white tea"]
  intents:
    preheat:
      asks:
        - "preheat the oven to {heat} degrees"
        - "(heat|warm) the oven [up] to {heat} degrees"
        - "set the oven to {heat} [degrees]"
        - "bring the oven up to {heat} degrees"
      also:
        - "oven to {heat} degrees"
        - "i need the oven at {heat} degrees"
      other:
        - "preheat the (grill|fryer|pan) to {heat} degrees"
        - "preheat the oven for {heat} seconds"
        - "turn the oven (up|down) by {heat} degrees"
        - "set the oven (probe|alert) to {heat} degrees"
      remarks:
        - "the oven has reached {heat} degrees"
        - "does the oven go up to {heat} degrees"
    microwave:
      asks:
        - "run the microwave for {seconds} seconds"
        - "(start|set) the microwave for {seconds} seconds"
        - "put the microwave on for {seconds} seconds"
        - "(microwave|zap|nuke) it for {seconds} seconds"
      also:
        - "microwave {seconds} seconds"
        - "it needs {seconds} seconds in the microwave please"
      other:
        - "run the (blender|mixer|tap) for {seconds} seconds"
        - "run the microwave for {seconds} minutes"
        - "(pause|stop) the microwave for {seconds} seconds"
        - "start the microwave in {seconds} seconds"
      remarks:
        - "the microwave ran for {seconds} seconds"
        - "there are {seconds} seconds left on the microwave"
    brew:
      asks:
        - "make one {drink}"
        - "(brew|prepare) (a|one) {drink}"
        - "(make|fix) me a {drink}"
        - "get a {drink} going"
      also:
        - "one {drink} please"
        - "i'd (like|love) a {drink}"
      other:
        - "(cancel|reheat|order) one {drink}"
        - "make (two|three) cups of {drink}"
        - "make the {drink} (stronger|hotter)"
        - "make {drink} my default"
      remarks:
        - "she made me a {drink}"
        - "how do you make a {drink}"
    kettle:
      asks:
        - "boil the kettle"
        - "(start|heat) the kettle"
        - "(put|switch|pop) the kettle on"
        - "boil some water in the kettle"
      also:
        - "kettle on"
        - "i need the kettle boiled"
      other:
        - "(descale|empty|fill) the kettle"
        - "boil the (eggs|potatoes|rice)"
        - "(switch|turn) the kettle off"
        - "put the kettle (away|down)"
      remarks:
        - "the kettle has boiled"
        - "is the kettle on"

laundry:
  lists:
    cycle: ["cotton", "delicates", "quick", "wool", "heavy duty", "eco"]
    minutes: {from: 10, to: 90}
  unlisted:
    cycle: ["silk", "sportswear", "extra quick", "light duty"]
  intents:
    wash:
      asks:
        - "start the {cycle} wash"
        - "(run|begin) (the|a) {cycle} wash"
        - "start the washing machine on {cycle}"
        - "put a {cycle} wash on"
        - "wash this load on the {cycle} cycle"
      also:
        - "{cycle} wash please"
        - "i need this washed on {cycle}"
      other:
        - "(cancel|delay|skip) the {cycle} wash"
        - "start the dishwasher on {cycle}"
        - "(save|explain) the {cycle} wash"
        - "start the {cycle} wash (tonight|at six)"
      remarks:
        - "the {cycle} wash has started"
        - "how long is the {cycle} wash"
    dry:
      asks:
        - "run the dryer for {minutes} minutes"
        - "(start|set) the [tumble] dryer for {minutes} minutes"
        - "(dry|tumble) the (clothes|laundry) for {minutes} minutes"
        - "give the load {minutes} minutes in the dryer"
      also:
        - "dryer on for {minutes} minutes"
        - "i want the clothes dried for {minutes} minutes"
      other:
        - "(soak|steam|rinse) the clothes for {minutes} minutes"
        - "run the dryer in {minutes} minutes"
        - "run the (dehumidifier|fan) for {minutes} minutes"
        - "delay the dryer by {minutes} minutes"
      remarks:
        - "the dryer ran for {minutes} minutes"
        - "the clothes were dry after {minutes} minutes"
    remaining:
      kind: question
      asks:
        - "how long is left on the wash"
        - "how much time is left on the (wash|washer)"
        - "when will the (wash|washing machine) (finish|be done)"
        - "how many more minutes will the wash take"
      also:
        - "tell me how long the wash has left"
        - "time left on the wash"
      other:
        - "how long is left on the (warranty|oven)"
        - "how much (detergent|softener) is left in the washer"
        - "when did the wash (start|finish)"
        - "(extend|shorten) the time left on the wash"
      remarks:
        - "there isn't long left on the wash"
        - "the wash will be done soon"
    not_draining:
      kind: report
      asks:
        - "the washer won't drain"
        - "the washing machine (isn't|is not) draining"
        - "i can't get the washer to drain"
        - "the water won't empty out of the washing machine"
      also:
        - "washer not draining"
        - "i need help because the washer won't drain"
      other:
        - "the washer won't (spin|open|fill)"
        - "the (sink|bath|dishwasher) won't drain"
        - "the washing machine is (shaking|beeping)"
        - "the washer won't stop draining"
      remarks:
        - "the washer drains fine now"
        - "if the washer won't drain it shows a code"

robot_vacuum:
  lists:
    area: ["kitchen", "hall", "dining room", "study", "upstairs landing"]
    power: ["quiet", "standard", "turbo", "maximum"]
  unlisted:
    area: ["pantry", "stairs", "sitting room", "downstairs landing"]
    power: ["medium", "gentle", "extra quiet", "turbo plus"]
  intents:
    vacuum:
      asks:
        - "vacuum the {area}"
        - "(hoover|sweep) the {area}"
        - "vacuum the floor in the {area}"
        - "run the (vacuum|hoover) round the {area}"
        - "send the robot to vacuum the {area}"
      also:
        - "the {area} needs (vacuuming|hoovering)"
        - "i'd like the {area} vacuumed"
      other:
        - "(mop|map|avoid|polish) the {area}"
        - "vacuum (everywhere|everything) except the {area}"
        - "vacuum the {area} (daily|on mondays)"
        - "keep the vacuum out of the {area}"
      remarks:
        - "i vacuumed the {area}"
        - "the vacuum is in the {area}"
    dock:
      asks:
        - "go back to the dock"
        - "(return|drive) to (the|your) (dock|base)"
        - "send the (robot|vacuum) (home|back to its dock)"
        - "dock the (vacuum|robot)"
      also:
        - "back to the dock"
        - "i want the robot back on its charger"
      other:
        - "(leave|empty|clean) the dock"
        - "go back to the (start|last spot)"
        - "move away from the dock"
        - "send the vacuum back to the (shop|manufacturer)"
      remarks:
        - "the robot went back to the dock"
        - "is the vacuum on its dock"
    suction:
      asks:
        - "set the suction to {power}"
        - "(change|switch) the suction to {power}"
        - "put the suction power on {power}"
        - "use {power} suction"
      also:
        - "{power} suction please"
        - "i want the suction on {power}"
      other:
        - "set the (volume|water flow|brush) to {power}"
        - "(disable|avoid) {power} suction"
        - "take the suction off {power}"
        - "set the suction to {power} only on carpets"
      remarks:
        - "the suction is on {power}"
        - "what does {power} suction do"
    stuck:
      kind: report
      asks:
        - "the robot is stuck"
        - "the (vacuum|hoover) (is|has got) stuck"
        - "the robot has got itself trapped"
        - "the vacuum is wedged and can't move"
      also:
        - "robot stuck"
        - "i need help freeing the robot"
      other:
        - "the robot is (lost|full|wet)"
        - "the (drawer|window|lid) is stuck"
        - "the vacuum can't (charge|connect)"
        - "the robot is making a funny noise"
      remarks:
        - "the robot isn't stuck any more"
        - "my old vacuum used to get stuck"

pet_feeder:
  lists:
    pet: ["cat", "dog", "puppy", "rabbit", "older cat"]
    grams: {from: 10, to: 200}
  unlisted:
    pet: ["hamster", "parrot", "kitten", "older dog"]
  intents:
    feed:
      asks:
        - "feed the {pet}"
        - "give the {pet} (some food|a meal)"
        - "(serve|dispense) the {pet}'s food"
        - "put some food out for the {pet}"
      also:
        - "food for the {pet} please"
        - "the {pet} needs feeding"
      other:
        - "(weigh|call|walk) the {pet}"
        - "feed the {pet} (later|less|twice a day)"
        - "give the {pet} some (water|medicine)"
        - "order some food for the {pet}"
      remarks:
        - "i fed the {pet}"
        - "the {pet} likes being fed"
    portion:
      asks:
        - "set the {pet}'s portion to {grams} grams"
        - "(change|adjust) the {pet}'s (portion|serving) to {grams} grams"
        - "set the portion size for the {pet} to {grams} grams"
        - "make the {pet}'s portions {grams} grams"
      also:
        - "{grams} gram portions for the {pet}"
        - "i want the {pet}'s portion set to {grams} grams"
      other:
        - "(cut|increase) the {pet}'s portion by {grams} grams"
        - "set the {pet}'s portion to {grams} (ounces|calories)"
        - "set the {pet}'s daily limit to {grams} grams"
        - "add {grams} grams to the {pet}'s portion"
      remarks:
        - "the {pet}'s portion was {grams} grams"
        - "is {grams} grams a big portion for the {pet}"
    skip:
      asks:
        - "skip the next meal"
        - "(cancel|miss) the next (meal|feed)"
        - "skip the upcoming feeding"
        - "leave out the next meal"
      also:
        - "no next meal please"
        - "i want the next feeding skipped"
      other:
        - "(double|delay|show) the next meal"
        - "skip the next (photo|reminder)"
        - "skip (all|the next three) meals"
        - "bring the next meal forward"
      remarks:
        - "she skipped a meal"
        - "what happens if i skip the next meal"
    last_fed:
      kind: question
      asks:
        - "when was the {pet} last fed"
        - "what time was the {pet} last fed"
        - "when did the {pet} last get (food|a meal)"
        - "when was the {pet}'s last meal"
      also:
        - "tell me when the {pet} was last fed"
        - "check the time of the {pet}'s last meal"
      other:
        - "when was the {pet} last (weighed|walked|wormed)"
        - "when is the {pet}'s next meal"
        - "what was the {pet} last fed"
        - "who fed the {pet} last"
      remarks:
        - "the {pet} was last fed at noon"
        - "i know when the {pet} was fed"

swimming_pool:
  lists:
    degrees: {from: 20, to: 95}
    kit: ["pump", "waterfall", "jets", "filter", "pool lights"]
    state: ["on", "off"]
    reading: ["chlorine", "acidity", "salt", "water hardness"]
  unlisted:
    kit: ["fountain", "sauna", "heat pump", "deck lights"]
    state: ["up", "down", "around", "over"]
    reading: ["copper", "calcium", "algae", "water pressure"]
  intents:
    heat:
      asks:
        - "heat the pool to {degrees} degrees"
        - "warm the pool [up] to {degrees} degrees"
        - "set the pool (temperature|heater) to {degrees} degrees"
        - "get the pool water up to {degrees} degrees"
      also:
        - "pool to {degrees} degrees"
        - "i'd like the pool heated to {degrees} degrees"
      other:
        - "heat the (hot tub|sauna|pool house) to {degrees} degrees"
        - "heat the pool by {degrees} degrees"
        - "heat the pool for {degrees} minutes"
        - "fill the pool to {degrees} percent"
      remarks:
        - "the pool warmed up to {degrees} degrees"
        - "is the pool at {degrees} degrees"
    switch:
      asks:
        - "turn {state} the {kit}"
        - "(switch|flip) {state} the {kit}"
        - "(turn|switch) the {kit} {state}"
        - "power the {kit} {state}"
      also:
        - "{kit} {state}"
        - "i (want|need) the {kit} {state}"
      other:
        - "(rinse|inspect|replace) the {kit}"
        - "turn {state} the {kit} (timer|alerts)"
        - "turn the {kit} {state} at (dusk|noon)"
        - "schedule the {kit} to go {state}"
      remarks:
        - "he turned the {kit} {state}"
        - "why did the {kit} go {state}"
    cover:
      asks:
        - "cover the pool"
        - "(close|shut) the pool cover"
        - "(put|pull) the cover (on|over) the pool"
        - "cover up the swimming pool"
      also:
        - "pool cover closed please"
        - "the pool needs covering"
      other:
        - "(uncover|drain|skim) the pool"
        - "cover the (barbecue|chairs)"
        - "(open|wash) the pool cover"
        - "pull the cover off the pool"
      remarks:
        - "the pool is covered"
        - "who closed the pool cover"
    reading:
      kind: question
      asks:
        - "what is the {reading} level"
        - "what's the {reading} (reading|level) in the pool"
        - "how high is the {reading}"
        - "where is the {reading} level at"
      also:
        - "(check|give me) the {reading} level"
        - "{reading} reading please"
      other:
        - "what should the {reading} level be"
        - "(raise|lower) the {reading} level"
        - "why is the {reading} so high"
        - "what was the {reading} level last week"
      remarks:
        - "the {reading} level is normal"
        - "i checked the {reading} level earlier"

baby_nursery:
  lists:
    sound: ["white noise", "a lullaby", "ocean waves", "rain sounds", "a heartbeat"]
    amount: {from: 30, to: 250}
    minutes: {from: 2, to: 45}
  unlisted:
    sound: ["birdsong", "pink noise", "forest sounds", "a story"]
  intents:
    soothe:
      asks:
        - "play {sound} in the nursery"
        - "(start|stream) {sound} in the nursery"
        - "play {sound} in the baby's room"
        - "put {sound} on in the nursery"
      also:
        - "{sound} in the nursery please"
        - "i'd like {sound} playing in the nursery"
      other:
        - "(stop|record|mute) {sound} in the nursery"
        - "play {sound} in the (car|kitchen)"
        - "turn down {sound} in the nursery"
        - "play {sound} in the nursery every night"
      remarks:
        - "there was {sound} playing in the nursery"
        - "the baby loves {sound}"
    bottle:
      asks:
        - "log a bottle of {amount} millilitres"
        - "(record|note|enter) a bottle of {amount} millilitres"
        - "log a {amount} millilitre bottle"
        - "write down a bottle feed of {amount} mils"
      also:
        - "{amount} mil bottle for the log"
        - "i need a bottle of {amount} millilitres logged"
      other:
        - "(warm|mix|pour) a bottle of {amount} millilitres"
        - "delete the bottle of {amount} millilitres"
        - "log a nap of {amount} minutes"
        - "log {amount} millilitres of pumped milk"
      remarks:
        - "the bottle holds {amount} millilitres"
        - "did you log a bottle of {amount} millilitres"
    rock:
      asks:
        - "rock the (crib|cot) for {minutes} minutes"
        - "(sway|swing) the (crib|cradle) for {minutes} minutes"
        - "keep the cot rocking for {minutes} minutes"
        - "give the crib {minutes} minutes of rocking"
      also:
        - "{minutes} minutes of rocking please"
        - "i want the cot rocked for {minutes} minutes"
      other:
        - "(warm|film|tilt) the crib for {minutes} minutes"
        - "rock the cot (in|every) {minutes} minutes"
        - "rock the crib for {minutes} seconds"
        - "stop rocking the cot for {minutes} minutes"
      remarks:
        - "i rocked the cot for {minutes} minutes"
        - "the crib has been rocking for {minutes} minutes"
    asleep:
      kind: question
      asks:
        - "is the baby asleep"
        - "is the baby sleeping"
        - "has the baby (fallen asleep|dozed off)"
        - "is the little one asleep [now]"
      also:
        - "check (if|whether) the baby is asleep"
        - "tell me if the baby's sleeping"
      other:
        - "is the baby (hungry|warm enough|covered)"
        - "is the (dog|nanny) asleep"
        - "how long has the baby been asleep"
        - "get the baby to sleep"
      remarks:
        - "the baby is asleep"
        - "i hope the baby sleeps tonight"

bathroom:
  lists:
    degrees: {from: 30, to: 45}
    fixture: ["towel rail", "floor heating", "extractor fan", "mirror light"]
    minutes: {from: 5, to: 60}
  unlisted:
    fixture: ["bidet", "toilet seat", "ceiling fan", "shower light"]
  intents:
    bath:
      asks:
        - "run a bath"
        - "(draw|run) me a bath"
        - "fill [up] the (bath|tub|bathtub)"
        - "start filling the bath"
      also:
        - "i'd like a bath run"
        - "a bath please"
      other:
        - "(drain|empty|scrub) the bath"
        - "run a (test|rinse cycle)"
        - "fill the (sink|bucket)"
        - "stop filling the bath"
      remarks:
        - "i ran a bath earlier"
        - "is the bath running"
    shower:
      asks:
        - "start the shower at {degrees} degrees"
        - "run the shower at {degrees} degrees"
        - "(put|switch) the shower on at {degrees} degrees"
        - "get the shower going at {degrees} degrees"
      also:
        - "shower on at {degrees} degrees"
        - "i want the shower running at {degrees} degrees"
      other:
        - "(cap|limit) the shower at {degrees} degrees"
        - "start the shower in {degrees} (minutes|seconds)"
        - "start the (steam room|washer) at {degrees} degrees"
        - "angle the shower at {degrees} degrees"
      remarks:
        - "the shower starts at {degrees} degrees"
        - "is {degrees} degrees too hot for a shower"
    fixture:
      asks:
        - "switch on the {fixture} for {minutes} minutes"
        - "turn on the {fixture} for {minutes} minutes"
        - "(put|turn) the {fixture} on for {minutes} minutes"
        - "run the {fixture} for {minutes} minutes"
      also:
        - "{fixture} on for {minutes} minutes"
        - "i need {minutes} minutes of the {fixture}"
      other:
        - "switch off the {fixture} for {minutes} minutes"
        - "switch on the {fixture} (in|after) {minutes} minutes"
        - "run the {fixture} for {minutes} hours"
        - "(disable|pause) the {fixture} for {minutes} minutes"
      remarks:
        - "the {fixture} was on for {minutes} minutes"
        - "the {fixture} takes {minutes} minutes to come on"
    blocked:
      kind: report
      asks:
        - "the toilet is blocked"
        - "the (toilet|loo) is (clogged|backed up)"
        - "there's a blockage in the toilet"
        - "something is clogging the toilet"
      also:
        - "blocked toilet"
        - "i need help with a clogged toilet"
      other:
        - "the toilet is (locked|cracked|leaking)"
        - "the (sink|plughole|vent) is blocked"
        - "there's no paper in the toilet"
        - "the toilet keeps running"
      remarks:
        - "the toilet isn't blocked now"
        - "wipes can get a toilet blocked"

aquarium:
  lists:
    tank: ["reef tank", "goldfish tank", "shrimp tank", "big tank"]
    percent: {from: 5, to: 50}
    additive: ["plant fertiliser", "water conditioner", "calcium", "iron"]
    drops: {from: 2, to: 20}
  unlisted:
    tank: ["turtle tank", "pond", "small tank", "quarantine tank"]
    additive: ["magnesium", "iodine", "plant hormone", "liquid iron"]
  intents:
    change_water:
      asks:
        - "change {percent} percent of the water in the {tank}"
        - "(replace|swap|renew) {percent} percent of the water in the {tank}"
        - "change {percent} percent of the {tank} water"
        - "do a {percent} percent water change on the {tank}"
      also:
        - "{percent} percent water change for the {tank}"
        - "the {tank} needs a {percent} percent water change"
      other:
        - "change {percent} (litres|gallons) of the water in the {tank}"
        - "change {percent} percent of the (gravel|sand) in the {tank}"
        - "drain the {tank} to {percent} percent"
        - "cancel the {percent} percent water change on the {tank}"
      remarks:
        - "i changed {percent} percent of the water in the {tank}"
        - "is a {percent} percent water change enough for the {tank}"
    dose:
      asks:
        - "add {drops} drops of {additive}"
        - "(dose|dispense) {drops} drops of {additive}"
        - "put {drops} drops of {additive} in"
        - "dose the water with {drops} drops of {additive}"
      also:
        - "{drops} drops of {additive} please"
        - "i want {drops} drops of {additive} added"
      other:
        - "add {drops} (spoons|capfuls) of {additive}"
        - "add {drops} drops of {additive} (daily|every week)"
        - "(log|subtract) {drops} drops of {additive}"
        - "order {drops} bottles of {additive}"
      remarks:
        - "we added {drops} drops of {additive}"
        - "the label says {drops} drops of {additive}"
    bubbles_on:
      asks:
        - "start the bubbles"
        - "(start|run) the (bubbler|air pump)"
        - "(turn|switch) on the bubbles"
        - "get the bubbles going"
      also:
        - "bubbles on"
        - "i'd like the bubbler running"
      other:
        - "start the (heater|skimmer|wave maker)"
        - "(slow|reduce) the bubbles"
        - "(clean|unplug) the bubbler"
        - "start the bubbles at dawn"
      remarks:
        - "the bubbles have started"
        - "is the bubbler on"
    bubbles_off:
      asks:
        - "stop the bubbles"
        - "(stop|halt) the (bubbler|air pump)"
        - "(turn|shut) the bubbles off"
        - "cut the air to the bubbler"
      also:
        - "bubbles off"
        - "no more bubbles"
      other:
        - "stop the (filter|feeder|heater)"
        - "(boost|count) the bubbles"
        - "stop the bubbler (rattling|leaking)"
        - "turn the bubbles down"
      remarks:
        - "the bubbles stopped"
        - "why is the air pump off"
