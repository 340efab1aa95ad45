# Model-written, invented domains that seed generated training data.

cinema_box_office:
  lists:
    count: {from: 2, to: 9}
    film: [the comedy, the cartoon, the thriller, the western]
  unlisted:
    film: [the romantic comedy, the spy thriller, the musical, the documentary]
  intents:
    tickets:
      asks:
        - "give me {count} tickets for {film}"
        - "book {count} seats for {film}"
        - "sell me {count} tickets to {film}"
        - "reserve {count} places at {film}"
        - "get us {count} seats to see {film}"
        - "put {count} of us in for {film}"
      also:
        - "i'd like {count} tickets for {film}"
        - "can i get {count} for {film}"
        - "{film} {count} seats please"
      other:
        - "refund {count} tickets for {film}"
        - "cancel {count} seats for {film}"
        - "give me {count} posters for {film}"
        - "exchange {count} tickets to {film}"
        - "book row {count} for {film}"
        - "reprint {count} tickets for {film}"
      remarks:
        - "i bought {count} tickets for {film} already"
        - "all {count} of us loved {film}"
        - "we had {count} good seats for {film}"
    start:
      kind: question
      asks:
        - "when does {film} start"
        - "what time is {film} on"
        - "when's the next showing of {film}"
        - "{film} begins when"
        - "what are the showtimes for {film}"
        - "when can i see {film}"
      also:
        - "i'd like the times for {film}"
        - "can i get the showtimes for {film}"
        - "tell me when {film} starts"
      other:
        - "when does {film} finish"
        - "what screen is {film} on"
        - "who is in {film}"
        - "i'd like the reviews for {film}"
        - "can i get the age rating for {film}"
        - "where can i stream {film}"
      remarks:
        - "{film} started on time"
        - "i saw the late showing of {film}"
        - "{film} was brilliant"
    toilets:
      kind: question
      asks:
        - "where are the toilets"
        - "which way is the restroom"
        - "where can i find the loo"
        - "how do i get to the bathroom"
        - "the toilets are where"
        - "is there a washroom nearby"
      also:
        - "i'd like directions to the toilets"
        - "can i get directions to the restroom"
        - "point me to the loo"
      other:
        - "where are the exits"
        - "which way is the bar"
        - "are the toilets clean"
        - "how do i get to the balcony"
        - "i'd like to complain about the toilets"
        - "can i get directions to the car park"
      remarks:
        - "i found the toilets"
        - "the restroom was spotless"
        - "i know where the loo is"
    seat_taken:
      kind: report
      asks:
        - "someone is in my seat"
        - "our seats are taken"
        - "there's a man sitting in my place"
        - "my seat is occupied"
        - "other people have got our seats"
        - "a stranger took my seat"
      also:
        - "i'd like help getting my seat back"
        - "can i get someone moved out of my seat"
        - "i need an usher as my seat is taken"
      other:
        - "something is on my seat"
        - "our seats are broken"
        - "someone is kicking my seat"
        - "a stranger took my coat"
        - "i'd like help finding my seat"
        - "can i get my seat upgraded"
      remarks:
        - "i got my seat back"
        - "nobody was in our seats"
        - "the man in my seat has moved"

train_kiosk:
  lists:
    town: [york, leeds, oxford, boston, the airport]
  unlisted:
    town: [new york, south boston, bristol, oxford parkway]
  intents:
    return_ticket:
      asks:
        - "give me a return to {town}"
        - "book a round trip to {town}"
        - "sell me a return ticket for {town}"
        - "issue a ticket to {town} and back"
        - "get me a two way ticket to {town}"
        - "buy a {town} return"
      also:
        - "i'd like a return to {town}"
        - "can i get a round trip to {town}"
        - "{town} and back please"
      other:
        - "give me a single to {town}"
        - "book a round trip from {town}"
        - "refund my return to {town}"
        - "get me a season ticket to {town}"
        - "change my {town} return"
        - "book a taxi to {town}"
      remarks:
        - "i already have a return to {town}"
        - "the round trip to {town} was lovely"
        - "i went to {town} and back yesterday"
    platform:
      kind: question
      asks:
        - "which platform for {town}"
        - "where does the {town} train leave from"
        - "what track is the train to {town} on"
        - "the {town} train is on which platform"
        - "where do i board for {town}"
        - "what's the platform number for {town}"
      also:
        - "i'd like to know the platform for {town}"
        - "can i get the track number for {town}"
        - "tell me where to board for {town}"
      other:
        - "which bus for {town}"
        - "when does the {town} train leave"
        - "where do i change for {town}"
        - "i'd like to know the fare for {town}"
        - "can i get the timetable for {town}"
        - "where does the {town} train stop"
      remarks:
        - "i found the platform for {town}"
        - "the {town} train left on time"
        - "i boarded for {town} here last week"
    receipt:
      asks:
        - "print a receipt"
        - "give me a receipt"
        - "print out my proof of payment"
        - "issue a receipt for that"
        - "run off a paper receipt"
        - "let me have my receipt"
      also:
        - "i'd like a receipt"
        - "can i get a printed receipt"
        - "receipt please"
      other:
        - "print a map"
        - "skip the receipt"
        - "email a receipt"
        - "give me a refund"
        - "scan my receipt"
        - "print out my itinerary"
      remarks:
        - "i've got my receipt"
        - "the receipt printed fine"
        - "thanks for the receipt"
    swallowed:
      kind: report
      asks:
        - "the machine ate my card"
        - "my card is stuck in the machine"
        - "it won't give my card back"
        - "i can't get my card out"
        - "the kiosk has swallowed my bank card"
        - "my card is jammed in the slot"
      also:
        - "i'd like my card back from the machine"
        - "can i get help with a stuck card"
        - "i need someone to free my card"
      other:
        - "the machine declined my card"
        - "my ticket is stuck in the machine"
        - "it won't give my change back"
        - "i can't get my card to scan"
        - "i'd like to pay by card at the machine"
        - "can i get help with a rail card"
      remarks:
        - "the machine gave my card back"
        - "i got my card out"
        - "my card has never got stuck here"

sandwich_counter:
  lists:
    filling: [ham, tuna, cheese, chicken, egg]
  unlisted:
    filling: [smoked ham, cream cheese, turkey, spicy chicken]
  intents:
    order:
      asks:
        - "make me a {filling} sandwich"
        - "give me a sandwich with {filling}"
        - "do me a {filling} sarnie"
        - "fix me one {filling} sandwich"
        - "put together a sandwich with {filling} in it"
        - "add a {filling} sandwich to my order"
      also:
        - "i'd like a {filling} sandwich"
        - "can i get a sandwich with {filling}"
        - "i'll have the {filling} sandwich"
      other:
        - "make me a {filling} salad"
        - "give me a sandwich without {filling}"
        - "cancel the {filling} sandwich"
        - "take the {filling} out of my sandwich"
        - "swap my {filling} sandwich"
        - "give me a side of {filling}"
      remarks:
        - "i had a {filling} sandwich yesterday"
        - "the {filling} sandwich was delicious"
        - "my wife makes a good {filling} sandwich"
    toast:
      asks:
        - "toast it"
        - "grill my sandwich"
        - "put it in the toaster"
        - "make it toasted"
        - "pop it under the grill"
        - "toast the bread for me"
      also:
        - "i'd like it toasted"
        - "can i get that grilled"
        - "toasted please"
      other:
        - "wrap it"
        - "cut my sandwich"
        - "put it in a bag"
        - "leave it untoasted"
        - "butter the bread for me"
        - "take it off the grill"
      remarks:
        - "it's nicely toasted"
        - "i had it grilled last time"
        - "you toasted it just right"
    vegan:
      kind: question
      asks:
        - "what vegan options do you have"
        - "is anything vegan"
        - "which sandwiches are plant based"
        - "what can a vegan eat here"
        - "have you got something for vegans"
        - "what's vegan on the menu"
      also:
        - "i'd like to know what's vegan"
        - "can i get a list of the vegan options"
        - "tell me your plant based choices"
      other:
        - "what halal options do you have"
        - "is anything spicy"
        - "which sandwiches are cheapest"
        - "i'd like to know what's fresh"
        - "can i get a list of the drinks"
        - "what's new on the menu"
      remarks:
        - "your vegan options are great"
        - "i used to be vegan"
        - "the plant based one was tasty"
    wrong_order:
      kind: report
      asks:
        - "this is the wrong sandwich"
        - "i didn't order this"
        - "you gave me someone else's order"
        - "my order got mixed up"
        - "this isn't what i asked for"
        - "i've been handed the wrong thing"
      also:
        - "i'd like to report a wrong order"
        - "can i get the sandwich i actually ordered"
        - "i need this mix up corrected"
      other:
        - "this is the wrong change"
        - "i didn't pay for this yet"
        - "my order got cold"
        - "this sandwich is stale"
        - "i'd like to report a wet floor"
        - "you gave me someone else's coat"
      remarks:
        - "this is the right sandwich"
        - "this is just what i asked for"
        - "the mix up has been sorted"

bakery:
  lists:
    bread: [sourdough, rye, wholemeal, white]
    treat: [brownie, croissant, scone, muffin]
  unlisted:
    bread: [dark rye, seeded sourdough, spelt, soda]
    treat: [cheese scone, blueberry muffin, eclair, flapjack]
  intents:
    loaf:
      asks:
        - "give me a {bread} loaf"
        - "get me a loaf of {bread}"
        - "bag up one {bread} loaf"
        - "sell me a loaf of your {bread}"
        - "wrap a {bread} loaf for me"
        - "add a loaf of {bread} to my order"
      also:
        - "i'd like a {bread} loaf"
        - "can i get a loaf of {bread}"
        - "one {bread} loaf please"
      other:
        - "give me a {bread} roll"
        - "put back the {bread} loaf"
        - "get me a bag of {bread} flour"
        - "refund the {bread} loaf"
        - "give me half a {bread} loaf"
        - "weigh a {bread} loaf for me"
      remarks:
        - "i bought a {bread} loaf yesterday"
        - "your {bread} is wonderful"
        - "we finished the loaf of {bread}"
    slice:
      asks:
        - "slice it"
        - "slice the loaf"
        - "cut the bread into slices"
        - "run it through the slicer"
        - "slice that up for me"
        - "put the loaf through the slicing machine"
      also:
        - "i'd like it sliced"
        - "can i get the bread sliced"
        - "sliced please"
      other:
        - "warm it"
        - "slice the cake"
        - "cut the bread in half"
        - "leave it unsliced"
        - "box that up for me"
        - "put the loaf aside"
      remarks:
        - "it's already sliced"
        - "you sliced it beautifully"
        - "i sliced the last loaf myself"
    nuts:
      kind: question
      asks:
        - "does the {treat} contain nuts"
        - "are there nuts in the {treat}"
        - "is the {treat} nut free"
        - "has the {treat} got any nuts in it"
        - "is the {treat} safe with a nut allergy"
        - "the {treat} any nuts in that"
      also:
        - "i'd like to know if the {treat} has nuts"
        - "can i get the nut information for the {treat}"
        - "check the {treat} for nuts"
      other:
        - "does the {treat} contain milk"
        - "are there raisins in the {treat}"
        - "is the {treat} gluten free"
        - "i'd like nuts on the {treat}"
        - "can i get the calories for the {treat}"
        - "take the nuts off the {treat}"
      remarks:
        - "the nuts in the {treat} were lovely"
        - "i know the {treat} is nut free"
        - "i baked a {treat} with nuts once"
    stale:
      kind: report
      asks:
        - "the bread is stale"
        - "this loaf has gone hard"
        - "you sold me old bread"
        - "my loaf is all dried out"
        - "the bread i bought isn't fresh"
        - "i got a stale loaf"
      also:
        - "i'd like to complain about stale bread"
        - "can i get help with this stale loaf"
        - "i want to report a dried out loaf"
      other:
        - "the bread is burnt"
        - "this loaf has gone up in price"
        - "you sold me the wrong bread"
        - "the cake i bought isn't iced"
        - "i'd like to complain about the queue"
        - "can i get stale bread for the ducks"
      remarks:
        - "the bread is really fresh"
        - "your loaves never go stale"
        - "thanks for replacing the stale loaf"

florist:
  lists:
    flower: [roses, tulips, lilies, sunflowers]
  unlisted:
    flower: [white roses, water lilies, orchids, peonies]
  intents:
    bouquet:
      asks:
        - "make me a bouquet of {flower}"
        - "give me a bunch of {flower}"
        - "put together some {flower}"
        - "wrap up a bunch of {flower}"
        - "do me a bouquet with {flower}"
        - "arrange some {flower} in a bouquet"
      also:
        - "i'd like a bouquet of {flower}"
        - "can i get a bunch of {flower}"
        - "some {flower} please"
      other:
        - "make me a wreath of {flower}"
        - "cancel the bouquet of {flower}"
        - "do me a bouquet without {flower}"
        - "give me seeds for {flower}"
        - "water the {flower}"
        - "take back this bunch of {flower}"
      remarks:
        - "i got a bouquet of {flower} for my birthday"
        - "the {flower} were gorgeous"
        - "she loved the bunch of {flower}"
    last:
      kind: question
      asks:
        - "how long do {flower} last"
        - "how many days will the {flower} keep"
        - "what's the vase life of {flower}"
        - "{flower} stay fresh for how long"
        - "how soon will the {flower} fade"
        - "will {flower} last long"
      also:
        - "i'd like to know how long {flower} last"
        - "can i get an idea of how long {flower} keep"
        - "tell me the vase life of {flower}"
      other:
        - "how tall do {flower} grow"
        - "how many {flower} are left"
        - "what's the price of {flower}"
        - "i'd like to know where {flower} grow"
        - "can i get a vase for the {flower}"
        - "how soon will the {flower} arrive"
      remarks:
        - "the {flower} lasted two weeks"
        - "my {flower} are still fresh"
        - "i know how long {flower} keep"
    delivers:
      kind: question
      asks:
        - "do you deliver"
        - "is delivery available"
        - "can flowers be delivered"
        - "do you have a delivery service"
        - "is home delivery something you do"
        - "do you send flowers out"
      also:
        - "i'd like to know if you deliver"
        - "can i get confirmation that you deliver"
        - "tell me whether you do delivery"
      other:
        - "do you gift wrap"
        - "is parking available"
        - "can flowers be returned"
        - "do you have a wedding service"
        - "i'd like to cancel a delivery"
        - "who delivered these"
      remarks:
        - "you delivered on time"
        - "your delivery service is great"
        - "i had flowers delivered last week"
    wilted:
      kind: report
      asks:
        - "my flowers arrived wilted"
        - "the bouquet is already dead"
        - "the flowers came drooping"
        - "you sent me withered flowers"
        - "the bunch i got has shrivelled"
        - "they were half dead on arrival"
      also:
        - "i'd like to complain about wilted flowers"
        - "can i get help with a dead bouquet"
        - "i want to report drooping flowers"
      other:
        - "my flowers arrived late"
        - "the bouquet is too small"
        - "the flowers came without a card"
        - "you sent me the wrong flowers"
        - "i'd like to ask about dried flowers"
        - "can i get help with a wedding bouquet"
      remarks:
        - "my flowers arrived fresh"
        - "the bouquet has perked up"
        - "none of the flowers wilted"

dry_cleaner:
  lists:
    garment: [suit, coat, dress, jacket, skirt]
  unlisted:
    garment: [wedding dress, leather jacket, curtains, wet suit]
  intents:
    clean:
      asks:
        - "clean my {garment}"
        - "clean this {garment} for me"
        - "take this {garment} in for cleaning"
        - "give the {garment} a clean"
        - "get my {garment} cleaned"
        - "put this {garment} through the dry cleaning"
      also:
        - "i'd like this {garment} cleaned"
        - "can i get my {garment} dry cleaned"
        - "this {garment} needs cleaning"
      other:
        - "mend my {garment}"
        - "dye this {garment}"
        - "take this {garment} in at the waist"
        - "give the {garment} a press"
        - "get my {garment} shortened"
        - "cancel the cleaning of my {garment}"
      remarks:
        - "you cleaned my {garment} beautifully"
        - "the {garment} is clean"
        - "i had this {garment} cleaned in spring"
    ready:
      kind: question
      asks:
        - "is my {garment} ready"
        - "have you finished my {garment}"
        - "is the {garment} done yet"
        - "has my {garment} come back"
        - "my {garment} is it ready to collect"
        - "are you done with the {garment}"
      also:
        - "i'd like to know if my {garment} is ready"
        - "can i get an update on my {garment}"
        - "check whether the {garment} is done"
      other:
        - "is my {garment} washable"
        - "have you ruined my {garment}"
        - "is the {garment} paid for"
        - "i'd like to know if my {garment} will shrink"
        - "can i get a hanger for my {garment}"
        - "deliver my {garment} when it's ready"
      remarks:
        - "my {garment} was ready early"
        - "i collected the {garment}"
        - "you finished my {garment} quickly"
    express:
      asks:
        - "make it express"
        - "rush my order"
        - "do it same day"
        - "put it on the fast service"
        - "speed my order up"
        - "mark it as urgent"
      also:
        - "i'd like the express service"
        - "can i get it back today"
        - "same day please"
      other:
        - "make it standard"
        - "cancel my order"
        - "do it next week"
        - "take it off the fast service"
        - "split my order up"
        - "mark it as delicate"
      remarks:
        - "the express service was great"
        - "i got it back the same day"
        - "there's no rush"
    lost_ticket:
      kind: report
      asks:
        - "i've lost my ticket"
        - "i can't find my collection slip"
        - "my ticket has gone missing"
        - "i don't have my claim stub"
        - "i mislaid the pickup ticket"
        - "the slip you gave me is lost"
      also:
        - "i'd like to report a lost ticket"
        - "can i get help with a missing slip"
        - "i need a replacement for my lost stub"
      other:
        - "i've lost my button"
        - "i can't find your shop"
        - "my shirt has gone missing"
        - "the slip you gave me is wrong"
        - "i'd like to report a lost belt"
        - "can i get help with a silk slip"
      remarks:
        - "i've found my ticket"
        - "i have my slip right here"
        - "i never lose my ticket"

museum_guide:
  lists:
    gallery: [egyptian, dinosaur, portrait, sculpture]
  unlisted:
    gallery: [self portrait, modern sculpture, roman, textile]
  intents:
    where:
      kind: question
      asks:
        - "where is the {gallery} gallery"
        - "how do i get to the {gallery} room"
        - "which way is the {gallery} exhibit"
        - "where can i find the {gallery} collection"
        - "the {gallery} section is where"
        - "whereabouts is the {gallery} hall"
      also:
        - "i'd like directions to the {gallery} gallery"
        - "can i get directions to the {gallery} room"
        - "show me the way to the {gallery} exhibit"
      other:
        - "how old is the {gallery} gallery"
        - "how do i get out of the {gallery} room"
        - "when does the {gallery} exhibit close"
        - "i'd like to donate to the {gallery} gallery"
        - "can i get a book on the {gallery} collection"
        - "who paid for the {gallery} hall"
      remarks:
        - "we found the {gallery} gallery"
        - "the {gallery} room was amazing"
        - "i've been to the {gallery} exhibit"
    artist:
      kind: question
      asks:
        - "who made this"
        - "who is the artist"
        - "whose work is this"
        - "this piece is by whom"
        - "who created this one"
        - "which artist did this"
      also:
        - "i'd like to know who made this"
        - "can i get the artist's name"
        - "tell me who this is by"
      other:
        - "who owns this"
        - "where is the artist from"
        - "when was this made"
        - "who restored this one"
        - "i'd like to know who this shows"
        - "can i get the artist's book"
      remarks:
        - "i know who made this"
        - "the artist is a genius"
        - "i've seen this work before"
    tour:
      asks:
        - "start the tour"
        - "begin the guided tour"
        - "play the audio tour"
        - "show me around"
        - "take me on the tour"
        - "get the tour going"
      also:
        - "i'd like to take the tour"
        - "can i get the guided tour"
        - "i'm ready for the tour"
      other:
        - "stop the tour"
        - "skip the guided tour"
        - "pause the audio tour"
        - "show me out"
        - "take me off the tour"
        - "rate the tour"
      remarks:
        - "the tour was fascinating"
        - "we took the tour this morning"
        - "someone already showed me around"
    no_sound:
      kind: report
      asks:
        - "my headset has no sound"
        - "i can't hear the audio guide"
        - "the headphones are silent"
        - "nothing is coming out of my headset"
        - "the audio has cut out"
        - "my earphones have gone dead"
      also:
        - "i'd like help with a silent headset"
        - "can i get headphones that work"
        - "i need the sound fixed on my guide"
      other:
        - "my headset is too tight"
        - "i can't understand the language on the audio guide"
        - "the headphones are too loud"
        - "my map has no key"
        - "i'd like to return my headset"
        - "can i get headphones for my son"
      remarks:
        - "my headset has sound again"
        - "i can hear the guide clearly"
        - "the headphones work well"

university_office:
  lists:
    course: [biology, history, economics, chemistry]
  unlisted:
    course: [marine biology, art history, law, organic chemistry]
  intents:
    enrol:
      asks:
        - "enrol me in {course}"
        - "sign me up for {course}"
        - "register me for the {course} course"
        - "add {course} to my timetable"
        - "put me in the {course} class"
        - "get me onto the {course} module"
      also:
        - "i'd like to take {course}"
        - "can i get a place in {course}"
        - "i want to join the {course} class"
      other:
        - "withdraw me from {course}"
        - "sign me out of {course}"
        - "drop {course} from my timetable"
        - "register me for the {course} resit"
        - "put me on the {course} mailing list"
        - "get me the {course} syllabus"
      remarks:
        - "i enrolled in {course} last term"
        - "the {course} class is excellent"
        - "my friend signed up for {course}"
    transcript:
      asks:
        - "send me my transcript"
        - "issue an official transcript"
        - "give me a copy of my academic record"
        - "order my transcript"
        - "provide my record of grades"
        - "get a transcript made for me"
      also:
        - "i'd like my transcript"
        - "can i get a copy of my transcript"
        - "i need my academic record"
      other:
        - "send me my timetable"
        - "correct my transcript"
        - "give me a copy of my invoice"
        - "cancel my transcript order"
        - "translate my transcript"
        - "appeal my grades"
      remarks:
        - "my transcript arrived"
        - "i ordered a transcript last month"
        - "my academic record looks good"
    exam:
      kind: question
      asks:
        - "when is the {course} exam"
        - "what date is my {course} final"
        - "when do i sit {course}"
        - "the {course} exam is on what day"
        - "which day is the {course} paper"
        - "when's the test for {course}"
      also:
        - "i'd like the date of the {course} exam"
        - "can i get my {course} exam date"
        - "tell me when the {course} final is"
      other:
        - "where is the {course} exam"
        - "when is the {course} lecture"
        - "how long is the {course} paper"
        - "i'd like the result of the {course} exam"
        - "can i get my {course} exam moved"
        - "who marks the test for {course}"
      remarks:
        - "the {course} exam went well"
        - "i sat {course} on monday"
        - "i know when the {course} final is"
    portal:
      kind: report
      asks:
        - "i can't log in to the portal"
        - "the student portal won't let me in"
        - "i'm locked out of my student account"
        - "my login isn't working"
        - "signing in to the portal keeps failing"
        - "the portal rejects my password"
      also:
        - "i'd like help signing in to the portal"
        - "can i get my student account unlocked"
        - "i need my portal access back"
      other:
        - "i can't log out of the portal"
        - "the library won't let me in"
        - "i'm locked out of my dorm"
        - "the portal rejects my essay"
        - "i'd like help signing up for a club"
        - "can i get my student account closed"
      remarks:
        - "i can log in to the portal now"
        - "my login is working again"
        - "i was locked out once last year"

human_resources:
  lists:
    days: {from: 2, to: 20}
    policy: [sick leave, expenses, remote work, overtime]
  unlisted:
    policy: [unpaid sick leave, travel expenses, dress code, pension]
  intents:
    holiday:
      asks:
        - "book {days} days of holiday"
        - "request {days} vacation days"
        - "put me down for {days} days off"
        - "give me {days} days of annual leave"
        - "schedule a {days} day vacation"
        - "log {days} days as holiday"
      also:
        - "i'd like {days} days off"
        - "can i get {days} vacation days"
        - "i want to take {days} days of annual leave"
      other:
        - "cancel {days} days of holiday"
        - "book {days} hours of holiday"
        - "put me down for {days} days of training"
        - "carry over {days} vacation days"
        - "log {days} days as sick"
        - "sell {days} days of annual leave"
      remarks:
        - "i took {days} days of holiday in june"
        - "my {days} days off were approved"
        - "the {days} day vacation was bliss"
    policy:
      kind: question
      asks:
        - "what's the {policy} policy"
        - "what are the rules on {policy}"
        - "how does {policy} work here"
        - "what does the handbook say about {policy}"
        - "where does the company stand on {policy}"
        - "for {policy} what are the guidelines"
      also:
        - "i'd like to know the {policy} policy"
        - "can i get the rules on {policy}"
        - "explain the {policy} policy"
      other:
        - "who wrote the {policy} policy"
        - "who approves {policy} here"
        - "i'd like to challenge the {policy} policy"
        - "can i get my {policy} approved"
        - "change the rules on {policy}"
        - "how much {policy} did i claim"
      remarks:
        - "the {policy} policy is fair"
        - "i've read the rules on {policy}"
        - "my manager explained {policy} to me"
    payday:
      kind: question
      asks:
        - "when is payday"
        - "when do i get paid"
        - "what day does my salary go in"
        - "when's my next paycheck"
        - "wages are paid on what date"
        - "how long until payday"
      also:
        - "i'd like to know when payday is"
        - "can i get the next pay date"
        - "tell me when i get paid"
      other:
        - "when is my review"
        - "how much do i get paid"
        - "what account does my salary go in"
        - "i'd like to change my payday"
        - "can i get paid early"
        - "when do i get promoted"
      remarks:
        - "payday was yesterday"
        - "i got paid on time"
        - "i love payday"
    underpaid:
      kind: report
      asks:
        - "i've been underpaid"
        - "my paycheck is short"
        - "i got less pay than i should have"
        - "there's money missing from my wages"
        - "you didn't pay me in full"
        - "my salary came in too low this month"
      also:
        - "i'd like to report an underpayment"
        - "can i get my short pay corrected"
        - "i need the missing part of my wages"
      other:
        - "i've been overpaid"
        - "my team is short"
        - "there's a name missing from my payslip"
        - "i got less leave than i should have"
        - "i'd like to report an injury"
        - "can i get my address corrected"
      remarks:
        - "i was paid in full"
        - "the underpayment has been fixed"
        - "my paycheck has never been short"

weather_and_news:
  lists:
    city: [london, paris, chicago, york]
    topic: [sports, business, science, local]
  unlisted:
    city: [east london, new york, madrid, denver]
    topic: [winter sports, small business, celebrity, health]
  intents:
    forecast:
      kind: question
      asks:
        - "what's the weather in {city}"
        - "how's the weather in {city} today"
        - "what's it like outside in {city}"
        - "what's the forecast for {city}"
        - "in {city} what's the weather doing"
        - "how is {city} looking weather wise"
      also:
        - "i'd like the weather for {city}"
        - "can i get the {city} forecast"
        - "tell me the weather in {city}"
      other:
        - "what's the time in {city}"
        - "how's the traffic in {city} today"
        - "what was the weather in {city} last year"
        - "i'd like a map of {city}"
        - "can i get the {city} population"
        - "remove {city} from my weather list"
      remarks:
        - "the weather in {city} was lovely"
        - "the forecast for {city} was right"
        - "i've seen the {city} forecast"
    sunset:
      kind: question
      asks:
        - "when is sunset"
        - "what time does the sun go down"
        - "when does it get dark"
        - "the sun sets at what time"
        - "when's dusk today"
        - "how long until sundown"
      also:
        - "i'd like to know when the sun sets"
        - "can i get the sunset time"
        - "tell me when it gets dark"
      other:
        - "when is sunrise"
        - "what time does the sun come up"
        - "when does it get warm"
        - "the moon sets at what time"
        - "i'd like to know why the sun sets"
        - "can i get a sunset picture"
      remarks:
        - "the sunset was beautiful"
        - "it got dark early"
        - "we watched the sun go down"
    headlines:
      asks:
        - "read the {topic} news"
        - "play the {topic} headlines"
        - "give me the latest {topic} stories"
        - "catch me up on {topic} news"
        - "put on the {topic} bulletin"
        - "run through today's {topic} headlines"
      also:
        - "i'd like the {topic} news"
        - "can i get the {topic} headlines"
        - "{topic} news please"
      other:
        - "stop the {topic} news"
        - "skip the {topic} headlines"
        - "share the latest {topic} stories"
        - "unsubscribe me from {topic} news"
        - "save the {topic} bulletin"
        - "give me a {topic} quiz"
      remarks:
        - "i read the {topic} news earlier"
        - "the {topic} headlines were cheerful"
        - "that was a good {topic} bulletin"
    wrong_location:
      kind: report
      asks:
        - "the forecast is for the wrong town"
        - "you've got my location wrong"
        - "this weather isn't for where i live"
        - "it keeps showing another city's weather"
        - "my location is incorrect"
        - "i'm getting the forecast for somewhere else"
      also:
        - "i'd like to report a wrong location"
        - "can i get my location corrected"
        - "i need the forecast town fixed"
      other:
        - "the forecast is for the wrong day"
        - "you've got my name wrong"
        - "it keeps showing adverts"
        - "i'm getting the forecast in the wrong units"
        - "i'd like to report a wrong headline"
        - "can i get my location hidden"
      remarks:
        - "the forecast is for the right town now"
        - "you've got my location right"
        - "the location problem is fixed"
