# Model-written, invented domains that seed generated training data: people who speak in their own
# words, with many statements, questions and names.

campsite:
  lists:
    supply: [firewood, ice, gas, charcoal, toilet paper, matches]
    fitting: [tap, socket, barbecue, hand dryer]
  unlisted:
    supply: [kindling, batteries, bin bags, bug spray]
    fitting: [sink, washing machine, lantern]
  intents:
    bring_supply:
      asks: ["bring us some {supply}", "deliver some {supply}", "send over some {supply}", "drop off some {supply}", "bring some {supply} round", "get us more {supply}"]
      also: ["we need some {supply}", "could we have more {supply}", "some {supply} would be great", "we'd love a bit more {supply}", "can i get some {supply} over here"]
      other: ["take away the {supply}", "bring us the bill", "sell our {supply}", "bring some {supply} next door", "cancel the {supply}", "hide the {supply}"]
      remarks: ["we have plenty of {supply}", "no more {supply} for us", "the {supply} arrived", "we brought our own {supply}", "is the {supply} expensive"]
    faulty:
      kind: report
      asks: ["the {fitting} doesn't work", "our {fitting} isn't working", "the {fitting} is broken", "something's wrong with the {fitting}", "there's a problem with our {fitting}", "the {fitting} has stopped working", "the {fitting} won't work", "i can't get the {fitting} to work"]
      also: ["the {fitting} seems to be faulty", "we're having trouble with the {fitting}", "the {fitting} won't turn on", "the {fitting} is not working properly"]
      other: ["how does the {fitting} work", "where is the {fitting}", "the {fitting} is dirty", "replace the {fitting} cover", "who broke the {fitting}"]
      remarks: ["the {fitting} works", "the {fitting} is working now", "there's no problem with the {fitting}", "nothing's wrong with our {fitting}", "the {fitting} isn't broken", "the {fitting} was broken last year"]
    loud_neighbors:
      kind: report
      asks: ["the people next to us are too loud", "our neighbors are making a lot of noise", "it's too noisy here", "there's a loud party next door", "we can't sleep because of the noise", "the noise is keeping us awake"]
      also: ["i want to complain about the noise", "someone is being really noisy", "the next tent is so loud"]
      other: ["the people next to us are leaving", "it's too muddy here", "we can't sleep because of the heat", "is there a party next door"]
      remarks: ["the noise is no problem", "it's not noisy here", "we don't mind the noise", "our neighbors are very quiet", "the noise has stopped", "sorry we were so loud"]
    gate_hours:
      kind: question
      asks: ["when does the gate close", "what time does the gate shut", "how late is the gate open", "what time do you close the gate", "until when is the gate open", "when do they lock the gate"]
      also: ["tell me when the gate closes", "do you know what time the gate shuts", "how long until the gate closes"]
      other: ["why does the gate close", "when does the shop close", "close the gate", "how wide is the gate", "who locks the gate"]
      remarks: ["the gate closes at ten", "the gate was shut", "i know when the gate closes"]

ski_resort:
  lists:
    gear: [skis, boots, helmet, poles, snowboard]
    run: [eagle ridge, the glacier, north bowl, fox trail]
  unlisted:
    gear: [goggles, gloves, sledge]
    run: [bear valley, the summit, pine gully]
  intents:
    rent_gear:
      asks: ["rent [some] {gear}", "hire [some] {gear}", "get me [some] {gear}", "rent me a pair of {gear}", "lend me [some] {gear}"]
      also: ["can i rent {gear}", "we'd like to hire some {gear}", "i need {gear}", "i'll take the {gear}", "i'm after some {gear}"]
      other: ["return the {gear}", "sell my {gear}", "repair the {gear}", "rent a chalet", "store my {gear}"]
      remarks: ["i rented {gear} yesterday", "i have my own {gear}", "no {gear} for me", "these {gear} are great"]
    run_open:
      kind: question
      asks: ["is {run} open", "is {run} open today", "can we ski {run}", "has {run} opened", "have they opened {run}"]
      also: ["do you know if {run} is open", "check whether {run} is open", "is {run} still open"]
      other: ["is {run} steep", "open {run}", "was {run} open last week", "where is {run}", "is {run} open on sunday"]
      remarks: ["{run} is open", "they opened {run}", "i hope {run} is open", "we skied {run}"]
    injured:
      kind: report
      asks: ["i'm hurt", "i am injured", "i've hurt myself", "i hurt my leg", "i've had an accident", "i can't stand up", "i'm in a lot of pain"]
      also: ["i think i've injured myself", "i need first aid", "i'm badly hurt"]
      other: ["i'm lost", "i've had lunch", "i can't find my hat", "i'm in a queue", "i hurt his feelings"]
      remarks: ["i'm not hurt", "nobody is injured", "i was hurt last season", "i didn't hurt myself", "i can stand up", "i'm not in pain"]
    snow_depth:
      kind: question
      asks: ["how deep is the snow", "how much snow is there", "what's the snow depth", "how much snow do you have", "what is the depth of the snow"]
      also: ["tell me how deep the snow is", "how much snow have we got", "give me the snow depth"]
      other: ["how deep is the pool", "how much wind is there", "how cold is the snow", "when will it snow"]
      remarks: ["the snow is deep", "there's so much snow", "there isn't much snow"]

reception_desk:
  lists:
    host: [angela, mister brooks, simon, doctor patel, olivia, frank]
  unlisted:
    host: [rebecca, george, misses chen, victor, nadia, tony adams, helen, paul, yusuf]
  intents:
    announce:
      asks: ["call {host}", "ring {host}", "give {host} a call", "get {host} on the phone", "phone {host} for me", "give {host} a ring"]
      also: ["i'd like to speak to {host}", "put me through to {host}", "can i talk to {host}"]
      other: ["call back", "call it off", "call {host} a taxi", "email {host}", "call everyone", "ring the bell", "call later"]
      remarks: ["{host} called", "{host} gave me a call", "{host} is on the phone", "did {host} ring"]
    is_in:
      kind: question
      asks: ["is {host} in", "is {host} here", "is {host} in the office", "has {host} come in", "is {host} around", "is {host} at work today"]
      also: ["do you know if {host} is in", "can you check if {host} is here", "i wonder if {host} is in the office"]
      other: ["is {host} married", "let {host} in", "is {host} in tomorrow", "is lunch here", "was {host} in on monday"]
      remarks: ["{host} is in", "{host} isn't here", "{host} was in the office"]
    arrived:
      kind: report
      asks: ["i'm here to see {host}", "i have a meeting with {host}", "i've come to see {host}", "i have an appointment with {host}", "{host} is expecting me", "i'm visiting {host}"]
      also: ["we're here for {host}", "i've got a meeting with {host}", "i am here to meet {host}"]
      other: ["cancel my meeting with {host}", "i have a parcel for {host}", "i have a problem with {host}", "i'm here to see the boiler"]
      remarks: ["i had a meeting with {host}", "i'm not here to see {host}", "i saw {host} earlier", "{host} isn't expecting me"]
    wifi:
      kind: question
      asks: ["what's the wifi password", "what is the password for the wifi", "how do i get on the wifi", "how can i connect to the internet", "do you have a wifi password"]
      also: ["can i have the wifi password", "i need the wifi code", "tell me what the wifi password is"]
      other: ["change the wifi password", "what's the door code", "turn off the wifi", "what's my email password"]
      remarks: ["i have the wifi password", "the wifi is fast", "i don't need the wifi password"]

ferry_terminal:
  lists:
    port: [dover, calais, dublin, oslo, naples]
  unlisted:
    port: [athens, lisbon, belfast, hamburg, san diego, cork]
  intents:
    next_sailing:
      kind: question
      asks: ["when is the next ferry to {port}", "what time does the ferry to {port} leave", "when does the next boat leave for {port}", "what time is the next sailing to {port}", "how long until the ferry to {port} leaves"]
      also: ["tell me when the next ferry to {port} is", "do you know when the boat to {port} goes", "when are we leaving for {port}"]
      other: ["when is the last ferry to {port}", "when is the next ferry from {port}", "when is the next train to {port}", "how much is the ferry to {port}", "when does the ferry to {port} arrive"]
      remarks: ["the next ferry goes to {port}", "we took the ferry to {port}", "the boat to {port} has left"]
    ticket:
      asks: ["buy a ticket to {port}", "book a ticket for {port}", "get me a ticket to {port}", "book me on the ferry to {port}", "sell me a ticket to {port}"]
      also: ["a ticket to {port} please", "i want to go to {port}", "i'd like one ticket for {port}", "can i buy a ticket to {port}"]
      other: ["refund my ticket to {port}", "buy a ticket from {port}", "buy three tickets to {port}", "send a parcel to {port}", "buy a season ticket to {port}"]
      remarks: ["i have a ticket to {port}", "i bought a ticket to {port}", "tickets to {port} are cheap"]
    seasick:
      kind: report
      asks: ["i feel seasick", "i'm feeling queasy", "i don't feel good", "i'm not feeling too good", "i feel unwell", "i'm going to be sick", "i am not well"]
      also: ["i'm feeling a bit ill", "i really don't feel right", "i feel very sick"]
      other: ["i feel sleepy", "i'm feeling lucky", "i don't feel like dancing", "i'm going to be late"]
      remarks: ["i feel good", "i'm not feeling seasick", "i don't feel sick", "i'm feeling well", "i felt queasy last time", "i feel fine now", "i never feel seasick"]
    lost_bag:
      kind: report
      asks: ["i've lost my bag", "i can't find my luggage", "my suitcase is missing", "i lost my case", "my bag has gone missing", "i don't know where my bag is"]
      also: ["i'd like to report a lost bag", "my luggage hasn't turned up", "i seem to have lost my suitcase"]
      other: ["i've lost my ticket", "my suitcase is heavy", "i can't lift my luggage", "i've packed my bag"]
      remarks: ["i found my bag", "i haven't lost my bag", "my suitcase isn't missing", "i know where my bag is"]

garage_workshop:
  lists:
    job: [oil change, tyre change, service, brake check]
    part: [brakes, engine, clutch, battery]
  unlisted:
    job: [wheel alignment, respray, tune up]
    part: [exhaust, steering, gearbox]
  intents:
    book_job:
      asks: ["book a {job}", "schedule a {job}", "book me in for a {job}", "make an appointment for a {job}", "arrange a {job}", "set up a {job}"]
      also: ["i need a {job}", "can i get an appointment for a {job}", "i'd like to come in for a {job}", "i was hoping for a {job}"]
      other: ["cancel the {job}", "book a hotel", "pay for the {job}", "move my {job}", "book a {job} for my brother"]
      remarks: ["i had a {job} in may", "i don't need a {job}", "the {job} went well", "i booked a {job} elsewhere"]
    cost:
      kind: question
      asks: ["how much is a {job}", "what does a {job} cost", "how much does a {job} cost", "what do you charge for a {job}", "what's the price of a {job}", "how much would a {job} be"]
      also: ["give me a price for a {job}", "tell me how much a {job} costs", "what would a {job} cost me", "how much for a {job}"]
      other: ["how long is a {job}", "what does a {job} include", "how often is a {job} due", "lower the price of a {job}"]
      remarks: ["a {job} costs too much", "i know the price of a {job}", "they charged me for a {job}"]
    odd_noise:
      kind: report
      asks: ["the {part} is making a noise", "my {part} sounds strange", "there's a noise coming from the {part}", "i can hear a rattle in the {part}", "the {part} makes a funny sound"]
      also: ["my {part} keeps making a weird noise", "the {part} doesn't sound right"]
      other: ["the {part} is leaking", "there's smoke coming from the {part}", "what noise does the {part} make"]
      remarks: ["the {part} isn't making a noise", "my {part} sounds fine", "the noise from the {part} has gone", "there's no noise from the {part}"]
    ready:
      kind: question
      asks: ["is my car ready", "is the car done", "when will my car be ready", "have you finished my car", "how long until my car is ready", "when can i pick up my car"]
      also: ["i'm calling to see if my car is ready", "any news on my car", "do you know when the car will be done"]
      other: ["is my car safe", "sell my car", "is my bill ready", "where can i wash my car"]
      remarks: ["my car is ready", "i picked up my car", "the car was done quickly"]

restaurant_table:
  lists:
    extra: [bread, water, ketchup, napkins, butter]
    dish: [soup, steak, pasta, fish]
  unlisted:
    extra: [mustard, salt, olives, ice, vinegar]
    dish: [chicken, rice, burger]
  intents:
    more:
      asks: ["bring some {extra}", "bring us more {extra}", "get me some {extra}", "fetch some more {extra}", "bring over the {extra}"]
      also: ["could we have some {extra}", "more {extra} please", "we could use some {extra}", "we're out of {extra}", "just some {extra} thanks", "do you have any {extra} we could have"]
      other: ["take the {extra} away", "bring some friends", "bring us the manager", "warm up the {extra}", "can we have some privacy", "can we have a minute"]
      remarks: ["no more {extra} thanks", "we have enough {extra}", "the {extra} is lovely", "i spilled the {extra}", "no {extra} for me"]
    cold_dish:
      kind: report
      asks: ["my {dish} is cold", "the {dish} isn't hot", "this {dish} has gone cold", "my {dish} is not warm enough", "the {dish} came out cold", "this {dish} is too cold"]
      also: ["the {dish} is stone cold", "my {dish} needs heating up", "that {dish}'s cold"]
      other: ["my {dish} is salty", "the {dish} is too hot", "my feet are cold", "is the {dish} served cold"]
      remarks: ["my {dish} isn't cold", "the {dish} is hot", "the {dish} is warm enough", "i like my {dish} cold"]
    bill:
      asks: ["bring the bill", "get us the check", "bring me the check", "print the bill", "bring over our bill"]
      also: ["the bill please", "can we have the check", "we're ready to pay", "we'd like to pay", "may i have my bill"]
      other: ["split the bill", "bring the menu", "check the oven", "explain the bill", "send the bill to my office"]
      remarks: ["we paid the bill", "the bill is wrong", "we're not ready to pay", "no bill yet"]
    food_when:
      kind: question
      asks: ["where is our food", "when will our food come", "how long will the food be", "when is my meal coming", "how much longer for our food", "when will my order arrive"]
      also: ["how long until our food gets here", "do you know where our food is", "is our food on its way", "what's happening with my order"]
      other: ["where is our coat", "where is the food from", "when will our taxi come", "how hot will the food be"]
      remarks: ["our food is here", "the food came quickly", "i know where our food is"]

school_office:
  lists:
    pupil: [jacob, amelia, noah, sofia, ethan]
  unlisted:
    pupil: [chloe, liam, zara, benjamin, grace, mohammed, ruby]
  intents:
    absent:
      kind: report
      asks: ["{pupil} is off sick", "{pupil} won't be in today", "{pupil} can't come to school", "{pupil} is ill", "{pupil} is staying home today", "{pupil} isn't coming in"]
      also: ["i'm keeping {pupil} at home", "{pupil} will be absent", "{pupil} won't be able to come to school", "{pupil} is not well today"]
      other: ["is {pupil} off sick", "{pupil} can't come to the party", "{pupil} is left handed", "the teacher is ill"]
      remarks: ["{pupil} will be in today", "{pupil} can come to school", "{pupil} isn't ill", "{pupil} was off sick last term", "{pupil} is coming in after all"]
    delayed:
      kind: report
      asks: ["i'll be late for pickup", "i'm going to be late", "i'm delayed", "we are running behind", "i won't be there on time", "i've been held up"]
      also: ["i'm going to be a little late", "we'll be a bit late", "i can't get there on time"]
      other: ["i'll be early for pickup", "i'm going to be away", "the bus is delayed", "am i late"]
      remarks: ["i won't be late", "i'll be there on time", "i'm not delayed", "i was late yesterday", "she is always late"]
    send_report:
      asks: ["send me the report for {pupil}", "email me the report for {pupil}", "send over the grades for {pupil}", "mail the report for {pupil} to me", "forward me the report on {pupil}"]
      also: ["i need a copy of the report for {pupil}", "may i have the report for {pupil}"]
      other: ["send {pupil} home", "change the report for {pupil}", "send the report for {pupil} to his father", "send me the menu"]
      remarks: ["i got the report for {pupil}", "thanks for the report on {pupil}", "did you send the report for {pupil}"]
    term_end:
      kind: question
      asks: ["when does term end", "when is the last day of school", "what day does school finish", "when do the holidays start", "how long is left of term"]
      also: ["how many weeks of term are left", "let me know when term ends", "when are we breaking up"]
      other: ["when does term start", "when does lunch end", "why does school finish early", "how long is a lesson"]
      remarks: ["term ends on friday", "school has finished", "i can't wait for the holidays"]

parking_garage:
  lists:
    level: {from: 1, to: 9}
    hours: {from: 1, to: 12}
  intents:
    lift_barrier:
      asks: ["raise the barrier", "lift the barrier", "put the barrier up", "open the barrier", "lift up the barrier"]
      also: ["barrier up", "can we have the barrier up", "let me through the barrier", "i need the barrier raised"]
      other: ["lower the barrier", "put the barrier down", "paint the barrier", "raise the price", "raise the other barrier"]
      remarks: ["the barrier is up", "the barrier went up", "the barrier lifts by itself"]
    extend:
      asks: ["add {hours} hours to my ticket", "extend my parking by {hours} hours", "put {hours} more hours on my ticket", "add {hours} hours", "give me {hours} more hours"]
      also: ["i need another {hours} hours", "{hours} more hours please", "i'd like to add {hours} hours"]
      other: ["take {hours} hours off my ticket", "add {hours} dollars to my ticket", "add {hours} hours to her ticket", "refund {hours} hours"]
      remarks: ["i added {hours} hours", "my ticket has {hours} hours", "{hours} hours is a long time"]
    spaces:
      kind: question
      asks: ["are there any spaces on level {level}", "is there room on level {level}", "how many spaces are left on level {level}", "do you have a space on floor {level}", "is there anywhere to park on level {level}"]
      also: ["have you got any spaces on level number {level}", "tell me if there's space on level {level}"]
      other: ["are there any toilets on level {level}", "reserve a space on level {level}", "how many cameras are on level {level}"]
      remarks: ["there are spaces on level {level}", "i parked on level {level}", "level {level} is full"]
    card_refused:
      kind: report
      asks: ["the machine won't take my card", "my card isn't being accepted", "my card was declined", "i can't pay with my card", "the machine doesn't accept my card", "it keeps rejecting my card"]
      also: ["my card won't go through", "my card doesn't work in the machine"]
      other: ["the machine won't take coins", "my card was stolen", "can i pay with my card", "the machine has my ticket"]
      remarks: ["the machine took my card fine", "my card was accepted", "i can pay with my card", "my card wasn't declined"]

karaoke_room:
  lists:
    singer: [jess, marcus, aunt linda, toby]
    mic: {from: 1, to: 4}
  unlisted:
    singer: [dominic, claire, big dave, anita]
  intents:
    queue_singer:
      asks: ["add {singer} to the queue", "put {singer} in the queue", "put {singer} on the list", "add {singer}", "stick {singer} in the queue", "add {singer} to our list"]
      also: ["i want {singer} in the queue", "{singer} needs to be added to the queue"]
      other: ["take {singer} out of the queue", "add {singer} to the bill", "move {singer} up the queue", "add {singer} to the next queue", "keep {singer} out of the queue"]
      remarks: ["{singer} is in the queue", "i added {singer}", "is {singer} on the list"]
    drop_singer:
      asks: ["remove {singer} from the queue", "take {singer} off the list", "take {singer} out of the queue", "delete {singer} from this queue", "drop {singer} from the list", "remove {singer}"]
      also: ["i want {singer} off the list", "get rid of {singer} in the queue"]
      other: ["keep {singer} in the queue", "remove {singer} from the room", "remove everyone but {singer}", "leave {singer} on the list"]
      remarks: ["{singer} left the queue", "who removed {singer}", "{singer} is off the list"]
    mute_mic:
      asks: ["mute microphone {mic}", "mute mic number {mic}", "turn off microphone {mic}", "switch microphone number {mic} off", "shut microphone {mic} down", "silence mic {mic}"]
      also: ["microphone {mic} off", "can we get mic {mic} muted"]
      other: ["unmute microphone {mic}", "mute speaker {mic}", "turn down microphone {mic}", "charge microphone {mic}"]
      remarks: ["microphone {mic} is muted", "mic {mic} mutes itself", "microphone {mic} went off"]
    time_left:
      kind: question
      asks: ["how much time is left", "how long do we have left", "how many minutes are left", "how much time have we got", "how much longer do we have", "when is our time up"]
      also: ["how much time is remaining", "tell us how long we've got", "how long until our time runs out"]
      other: ["how much beer is left", "how many songs are left", "how much time was added", "what time is it"]
      remarks: ["there's plenty of time left", "we have no time left", "our time is up"]

brewhouse:
  lists:
    vessel: [kettle, mash tun, fermenter]
    unit: [chiller, stirrer, bottling line]
  unlisted:
    vessel: [keg, spare kettle, bucket]
    unit: [boiler, old chiller, labeller]
  intents:
    start_unit:
      asks: ["start the {unit}", "turn the {unit} on", "get the {unit} going", "run the {unit}", "start up the {unit}", "get the {unit} running", "fire the {unit} up"]
      also: ["{unit} on", "let's have the {unit} running", "the {unit} needs to be started"]
      other: ["stop the {unit}", "get the {unit} fixed", "clean the {unit}", "get the {unit} moved", "run the {unit} backwards"]
      remarks: ["the {unit} started", "the {unit} runs well", "the {unit} is going", "the {unit} starts at six"]
    stop_unit:
      asks: ["stop the {unit}", "shut the {unit} down", "switch the {unit} off", "turn off the {unit}", "kill the {unit}", "shut off the {unit}"]
      also: ["{unit} off", "i want the {unit} stopped"]
      other: ["start the {unit}", "keep the {unit} going", "slow the {unit} down", "stop the {unit} leaking", "leave the {unit} on"]
      remarks: ["the {unit} stopped", "the {unit} shut down", "the {unit} won't stop", "the {unit} stops a lot"]
    rinse:
      asks: ["rinse the {vessel}", "rinse out the {vessel}", "give the {vessel} a rinse", "wash the {vessel} out", "give the {vessel} a wash", "flush the {vessel}"]
      also: ["the {vessel} needs rinsing", "i need the {vessel} rinsed"]
      other: ["give the {vessel} a stir", "fill the {vessel}", "give the {vessel} a kick", "rinse the {vessel} lid"]
      remarks: ["the {vessel} had a rinse", "the {vessel} rinses easily", "i gave the {vessel} a rinse"]
    last_cleaned:
      kind: question
      asks: ["when was the {vessel} last cleaned", "when did we last clean the {vessel}", "what day was the {vessel} cleaned", "when was the last time the {vessel} was washed", "how long ago was the {vessel} cleaned"]
      also: ["tell me when the {vessel} was cleaned", "do you know when the {vessel} was last washed"]
      other: ["when was the {vessel} last filled", "why was the {vessel} cleaned", "when will the {vessel} be cleaned", "who cleaned the {vessel}"]
      remarks: ["the {vessel} was cleaned on monday", "i know when the {vessel} was cleaned"]

care_home:
  lists:
    comfort: [blanket, pillow, cardigan, newspaper]
    relative: [margaret, stephen, my daughter, harold]
  unlisted:
    comfort: [cushion, shawl, magazine, towel]
    relative: [dorothy, my nephew, alan, wendy]
  intents:
    fetch:
      asks: ["bring me a {comfort}", "fetch my {comfort}", "get me my {comfort}", "pass me the {comfort}", "hand me a {comfort}", "bring a {comfort} to me"]
      also: ["may i have a {comfort}", "i could do with a {comfort}", "i'd love my {comfort}", "another {comfort} please"]
      other: ["wash my {comfort}", "give the {comfort} to her", "take my {comfort}", "bring me a solicitor", "can i have a word"]
      remarks: ["i have a {comfort}", "she brought me a {comfort}", "what a nice {comfort}", "i don't want a {comfort}"]
    too_cold:
      kind: report
      asks: ["i'm cold", "it's too cold in here", "my room is freezing", "i feel chilly", "the room isn't warm enough", "i can't get warm"]
      also: ["i'm ever so cold", "it's a bit chilly in my room", "i am feeling cold"]
      other: ["i'm hot", "my tea is cold", "it's too dark in here", "i have a cold", "it's cold in norway"]
      remarks: ["i'm not cold", "the room is warm enough", "i was cold last night", "it isn't too cold in here"]
    sit_up:
      asks: ["tilt my chair back", "lean the chair back", "recline my chair", "put my chair back", "lower the back of my chair"]
      also: ["i want to lean back", "chair back please", "i'd like my chair reclined"]
      other: ["tilt my chair forward", "put my book back", "move my chair outside", "recline her chair"]
      remarks: ["my chair reclines", "the chair is leaning back", "she put my chair back"]
    visit:
      kind: question
      asks: ["when is {relative} coming", "what time is {relative} visiting", "when will {relative} be here", "when does {relative} arrive", "how long until {relative} gets here"]
      also: ["do you know when {relative} is coming", "remind me what time {relative} arrives"]
      other: ["when is {relative} leaving", "when is dinner coming", "why is {relative} coming", "when is {relative} getting married"]
      remarks: ["{relative} is coming", "{relative} arrived", "{relative} visits on sundays"]

membership_line:
  lists:
    paper: [invoice, statement, membership card, contract]
  unlisted:
    paper: [receipt, certificate, welcome pack]
  intents:
    cancel_class:
      asks: ["cancel my class", "cancel my reservation", "call off my lesson", "cancel the booking", "drop my class", "take me off the class"]
      also: ["i can't make it to my class", "i won't be able to come to the lesson", "i have to cancel", "i'm not going to make my class"]
      other: ["cancel my direct debit", "move my class", "cancel my son's class", "confirm my reservation", "cancel all future classes"]
      remarks: ["i can make it to my class", "my class was cancelled", "why did you cancel my lesson", "is there a charge to cancel"]
    copy:
      asks: ["send me my {paper}", "email me the {paper}", "send a copy of my {paper}", "resend my {paper}", "send the {paper} over", "send my {paper} to me"]
      also: ["i need a copy of the {paper}", "could i get my {paper}", "i'd like my {paper} emailed"]
      other: ["send my {paper} to my lawyer", "correct my {paper}", "send me my password", "tear up the {paper}", "stop sending the {paper}"]
      remarks: ["i received my {paper}", "no {paper} thanks", "you sent me the {paper}", "the {paper} looks right"]
    locked_out:
      kind: report
      asks: ["i can't log in", "my password doesn't work", "i'm locked out of my account", "i'm unable to sign in", "the site won't let me in", "my login isn't working"]
      also: ["i'm having trouble logging in", "i cannot get into my account", "logging in doesn't work"]
      other: ["i can't log out", "how do i log in", "i'm locked out of my car", "my printer doesn't work"]
      remarks: ["i can log in", "my password works", "i'm not locked out", "i'm able to sign in now", "i couldn't log in last week"]
    directions:
      kind: question
      asks: ["where are you", "where are you located", "what's your address", "how do i find you", "where can i find you", "how do i get to you"]
      also: ["tell me where you are", "i need your address", "whereabouts are you based"]
      other: ["how are you", "what's your name", "where are my keys", "change my address", "how do i pay you"]
      remarks: ["i know where you are", "i have your address", "i found you easily"]
