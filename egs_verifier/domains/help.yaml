# Model-written, invented domains that seed generated training data.

internet_provider:
  lists:
    plan: [fibre, basic, family, unlimited]
  unlisted:
    plan: [business fibre, super unlimited, student, gaming]
  intents:
    switch_plan:
      asks:
        - "switch me to the {plan} plan"
        - "move me onto the {plan} package"
        - "change my plan to {plan}"
        - "put me on {plan}"
        - "make {plan} my new plan"
        - "transfer my account to the {plan} deal"
      also:
        - "i'd like to go on the {plan} plan"
        - "can i get the {plan} package instead"
        - "i want to be moved to {plan}"
      other:
        - "switch me from the {plan} plan"
        - "take me off {plan}"
        - "cancel the {plan} package"
        - "move my mother onto the {plan} package"
        - "explain the {plan} deal"
        - "renew my {plan} plan"
      remarks:
        - "i switched to the {plan} plan last year"
        - "the {plan} package is great"
        - "you already put me on {plan}"
    send_engineer:
      asks:
        - "send an engineer"
        - "book a technician"
        - "get someone out to look at the line"
        - "arrange an engineer visit"
        - "send a technician round"
        - "schedule a service call"
      also:
        - "i'd like an engineer to come out"
        - "can i get a technician visit"
        - "i need an engineer"
      other:
        - "send an invoice"
        - "cancel the engineer"
        - "reschedule the technician visit"
        - "rate the service call"
        - "tell the engineer to come later"
        - "send the technician away"
      remarks:
        - "the engineer came out yesterday"
        - "your technician was lovely"
        - "i don't need an engineer any more"
    contract_end:
      kind: question
      asks:
        - "when does my contract end"
        - "when is my contract up"
        - "how long is left on my contract"
        - "what's the end date of my agreement"
        - "my contract runs until when"
        - "how much longer am i tied in"
      also:
        - "i'd like to know when my contract ends"
        - "can i get my contract end date"
        - "tell me when my agreement expires"
      other:
        - "when did my contract start"
        - "end my contract"
        - "when does my discount end"
        - "i'd like to extend my contract"
        - "can i get a copy of my contract"
        - "how much is left on my bill"
      remarks:
        - "my contract ended in may"
        - "i know when my contract is up"
        - "i'm happy with my contract"
    outage:
      kind: report
      asks:
        - "my internet is down"
        - "the broadband isn't working"
        - "i can't get online"
        - "we have no connection"
        - "our internet has gone off"
        - "there's no internet in the house"
      also:
        - "i'd like to report an internet outage"
        - "can i get help with my dead connection"
        - "i need my internet back"
      other:
        - "my internet is too expensive"
        - "my landline is down"
        - "the television isn't working"
        - "i can't pay online"
        - "i'd like to report a scam"
        - "there's no socket in the house"
      remarks:
        - "my internet is back"
        - "the broadband is working well"
        - "we had no connection last year but it's fixed"

mobile_network:
  lists:
    amount: {from: 1, to: 50}
    extra: [roaming, voicemail, call waiting, caller id]
  unlisted:
    extra: [data roaming, visual voicemail, tethering, call forwarding]
  intents:
    top_up:
      asks:
        - "top up {amount} pounds"
        - "add {amount} pounds of credit"
        - "put {amount} pounds on my phone"
        - "top my phone up with {amount} quid"
        - "load {amount} pounds onto my sim"
        - "credit my phone with {amount} pounds"
      also:
        - "i'd like a {amount} pound top up"
        - "can i get {amount} pounds of credit"
        - "{amount} pounds on my phone please"
      other:
        - "top up {amount} gigabytes"
        - "refund {amount} pounds of credit"
        - "take {amount} pounds off my phone"
        - "put {amount} pounds on my son's phone"
        - "cancel the {amount} pound top up"
        - "top up {amount} pounds every week"
      remarks:
        - "i topped up {amount} pounds yesterday"
        - "the {amount} pounds of credit arrived"
        - "{amount} pounds lasted me ages"
    enable_extra:
      asks:
        - "turn on {extra}"
        - "activate {extra}"
        - "switch {extra} on"
        - "add {extra} to my line"
        - "enable {extra} on my phone"
        - "set me up with {extra}"
      also:
        - "i'd like {extra} turned on"
        - "can i get {extra} on my line"
        - "i want to have {extra}"
      other:
        - "turn off {extra}"
        - "deactivate {extra}"
        - "remove {extra} from my line"
        - "block {extra} on my phone"
        - "explain {extra}"
        - "add {extra} to my wife's line"
      remarks:
        - "{extra} works nicely"
        - "i turned on {extra} myself"
        - "i used to have {extra}"
    data_left:
      kind: question
      asks:
        - "how much data do i have left"
        - "what's my remaining data"
        - "how many gigs have i got left"
        - "what's left of my data allowance"
        - "i have how much data left"
        - "what is my data balance"
      also:
        - "i'd like to know my remaining data"
        - "can i get my data balance"
        - "check how much data is left"
      other:
        - "how much credit do i have left"
        - "how many texts have i got left"
        - "how much does data cost"
        - "can i get more data"
        - "i'd like to share my remaining data"
        - "reset my data allowance"
      remarks:
        - "i have plenty of data left"
        - "i checked my data balance earlier"
        - "the data allowance is generous"
    stolen:
      kind: report
      asks:
        - "my phone has been stolen"
        - "someone took my mobile"
        - "my cell phone got stolen"
        - "somebody has nicked my phone"
        - "i've been robbed of my phone"
        - "a thief ran off with my handset"
      also:
        - "i'd like to report a stolen phone"
        - "can i get help with a stolen mobile"
        - "i need to report the theft of my phone"
      other:
        - "my phone has been dropped"
        - "someone called my mobile"
        - "my wallet got stolen"
        - "my phone has been cut off"
        - "i'd like to report a faulty phone"
        - "can i get help with a new mobile"
      remarks:
        - "my phone wasn't stolen after all"
        - "i got my stolen phone back"
        - "i'd hate to have my mobile stolen"

landlord:
  lists:
    appliance: [boiler, oven, fridge, shower, washing machine]
  unlisted:
    appliance: [microwave oven, wine fridge, dishwasher, sewing machine]
  intents:
    broken:
      kind: report
      asks:
        - "the {appliance} is broken"
        - "my {appliance} has stopped working"
        - "there's something wrong with the {appliance}"
        - "our {appliance} has packed up"
        - "i can't get the {appliance} to work"
        - "we've got a faulty {appliance}"
      also:
        - "i'd like to report a broken {appliance}"
        - "can i get the {appliance} fixed"
        - "the {appliance} needs repairing"
      other:
        - "the {appliance} is missing"
        - "the {appliance} is too small"
        - "i'd like to buy my own {appliance}"
        - "can i get the {appliance} moved"
        - "i can't find the manual for the {appliance}"
        - "the light above the {appliance} is broken"
      remarks:
        - "the {appliance} is working again"
        - "thanks for fixing the {appliance}"
        - "the {appliance} has never broken"
    rent_due:
      kind: question
      asks:
        - "when is my rent due"
        - "what day do i pay the rent"
        - "when's the next rent payment"
        - "by when do i have to pay rent"
        - "the rent is due on what date"
        - "what's the deadline for the rent"
      also:
        - "i'd like to know when rent is due"
        - "can i get the due date for my rent"
        - "remind me which day rent is due"
      other:
        - "how much is my rent"
        - "when is my inspection due"
        - "how do i pay the rent"
        - "when was the last rent payment"
        - "i'd like to change when rent is due"
        - "can i get a receipt for my rent"
      remarks:
        - "i paid the rent when it was due"
        - "the rent is very fair"
        - "my rent used to be due on fridays"
    renew_lease:
      asks:
        - "renew my lease"
        - "extend my tenancy"
        - "renew the rental agreement"
        - "sign me up for another term"
        - "keep my lease going for another term"
        - "roll my tenancy over"
      also:
        - "i'd like to renew my lease"
        - "can i get my tenancy extended"
        - "i want a lease renewal"
      other:
        - "end my lease"
        - "transfer my tenancy"
        - "renew my parking space"
        - "send the rental agreement"
        - "cancel my lease renewal"
        - "extend my kitchen"
      remarks:
        - "i renewed my lease in june"
        - "i'm glad the tenancy was extended"
        - "the renewal was painless"
    spare_key:
      asks:
        - "send me a spare key"
        - "cut me another key"
        - "order an extra key"
        - "give me a second door key"
        - "make a copy of my key"
        - "get a duplicate key made"
      also:
        - "i'd like a spare key"
        - "can i get another key"
        - "i could do with an extra key"
      other:
        - "send me a spare bulb"
        - "collect my spare key"
        - "cancel the extra key"
        - "make a copy of my lease"
        - "give my neighbour my key"
        - "get a new lock fitted"
      remarks:
        - "the spare key arrived"
        - "i already have another key"
        - "the extra key fits perfectly"

council:
  lists:
    bin: [recycling, garden waste, food waste, rubbish]
    street: [mill lane, high street, park road, station road]
  unlisted:
    bin: [glass recycling, hazardous waste, textiles, commercial rubbish]
    street: [old mill lane, upper high street, church road, the crescent]
  intents:
    collection_day:
      kind: question
      asks:
        - "when is the {bin} collected"
        - "what day is {bin} collection"
        - "when do you pick up the {bin}"
        - "which day does the {bin} go out"
        - "the {bin} gets taken when"
        - "when's the next {bin} pickup"
      also:
        - "i'd like to know the {bin} day"
        - "can i get the next {bin} collection date"
        - "tell me when the {bin} is collected"
      other:
        - "where is the {bin} taken"
        - "why wasn't the {bin} collected"
        - "how much is {bin} collection"
        - "i'd like to change the {bin} day"
        - "can i get a new {bin} bin"
        - "cancel the next {bin} pickup"
      remarks:
        - "the {bin} was collected on time"
        - "i know what day the {bin} goes out"
        - "the {bin} crew are great"
    pothole:
      kind: report
      asks:
        - "there's a pothole on {street}"
        - "{street} has a big hole in the road"
        - "i hit a pothole in {street}"
        - "the road surface on {street} is breaking up"
        - "{street} is full of potholes"
        - "a pothole has opened up on {street}"
      also:
        - "i'd like to report a pothole on {street}"
        - "can i get a pothole filled on {street}"
        - "the potholes on {street} need fixing"
      other:
        - "there's a fallen tree on {street}"
        - "{street} is full of litter"
        - "i hit a deer in {street}"
        - "the road on {street} is flooded"
        - "i'd like to report graffiti on {street}"
        - "can i get a streetlight fixed on {street}"
      remarks:
        - "the pothole on {street} has been filled"
        - "there are no potholes on {street}"
        - "{street} is lovely and smooth now"
    permit:
      asks:
        - "issue me a parking permit"
        - "send me a resident's parking pass"
        - "start a parking permit application"
        - "sign me up for resident parking"
        - "give me a permit to park"
        - "order a parking permit for me"
      also:
        - "i'd like to apply for a parking permit"
        - "can i get a parking permit"
        - "i need a resident's parking pass"
      other:
        - "cancel my parking permit"
        - "issue me a building permit"
        - "send me a bus pass"
        - "withdraw my parking permit application"
        - "appeal my parking fine"
        - "give me a permit to trade"
      remarks:
        - "my parking permit came today"
        - "i applied for a permit last year"
        - "resident parking works well"
    polling:
      kind: question
      asks:
        - "where do i vote"
        - "where is my polling station"
        - "which polling place is mine"
        - "where do i go to cast my ballot"
        - "my polling station is where"
        - "what's the address of my polling place"
      also:
        - "i'd like to know where to vote"
        - "can i get my polling station's address"
        - "find my polling place"
      other:
        - "when do i vote"
        - "where is my police station"
        - "who can i vote for"
        - "i'd like to register to vote"
        - "can i get a postal vote"
        - "change my polling place"
      remarks:
        - "i've already voted"
        - "i found my polling station"
        - "the polling place was easy to reach"

insurance_claims:
  lists:
    policy: [car, home, travel, pet]
  unlisted:
    policy: [classic car, holiday home, life, business travel]
  intents:
    open_claim:
      asks:
        - "start a {policy} claim"
        - "open a claim on my {policy} insurance"
        - "file a new {policy} claim"
        - "make a claim under my {policy} policy"
        - "put in a {policy} insurance claim"
        - "claim on my {policy} cover"
      also:
        - "i'd like to make a {policy} claim"
        - "can i get a {policy} claim started"
        - "i need to claim on my {policy} policy"
      other:
        - "withdraw a {policy} claim"
        - "close the claim on my {policy} insurance"
        - "start a {policy} policy"
        - "make a payment on my {policy} policy"
        - "reopen my old {policy} claim"
        - "increase my {policy} cover"
      remarks:
        - "i made a {policy} claim years ago"
        - "my {policy} claim was handled well"
        - "i've never claimed on my {policy} cover"
    status:
      kind: question
      asks:
        - "what's the status of my claim"
        - "how is my claim going"
        - "where has my claim got to"
        - "is there any news on my claim"
        - "what's happening with my claim"
        - "my claim is at what stage"
      also:
        - "i'd like an update on my claim"
        - "can i get my claim status"
        - "check the progress of my claim"
      other:
        - "what's the number of my claim"
        - "who is handling my claim"
        - "is there a limit on my claim"
        - "i'd like to update my claim"
        - "can i get my claim cancelled"
        - "what's the status of my complaint"
      remarks:
        - "my claim is going well"
        - "thanks for the update on my claim"
        - "my claim was settled"
    crash:
      kind: report
      asks:
        - "i've had a car accident"
        - "someone crashed into my car"
        - "i've been in a collision"
        - "my car got hit"
        - "another driver ran into me"
        - "i just crashed the car"
      also:
        - "i'd like to report a car accident"
        - "can i get help after a crash"
        - "i need to tell you about a collision"
      other:
        - "i've had a skiing accident"
        - "someone broke into my car"
        - "my car got towed"
        - "i just sold the car"
        - "i'd like to report a car theft"
        - "can i get help after a flood"
      remarks:
        - "i've never had a car accident"
        - "the crash was all sorted out"
        - "my car nearly got hit but it's fine"
    callback:
      asks:
        - "call me back"
        - "have an adviser ring me"
        - "arrange a callback"
        - "get someone to phone me"
        - "give me a call back"
        - "book me a call with an agent"
      also:
        - "i'd like a callback"
        - "can i get someone to ring me"
        - "i want an adviser to call me"
      other:
        - "pay me back"
        - "cancel the callback"
        - "have an adviser email me"
        - "get someone to phone the garage"
        - "stop calling me"
        - "book me a visit with an agent"
      remarks:
        - "someone called me back"
        - "thanks for the callback"
        - "the adviser who rang me was kind"

parcel_delivery:
  lists:
    day: [monday, tuesday, friday, saturday]
    spot: [porch, shed, garage, greenhouse]
  unlisted:
    day: [next monday, easter saturday, sunday, wednesday]
    spot: [back porch, bike shed, mailbox, neighbour's garage]
  intents:
    track:
      kind: question
      asks:
        - "where is my parcel"
        - "where's my package got to"
        - "how far away is my delivery"
        - "my parcel is where now"
        - "whereabouts is my shipment"
        - "what's the location of my package"
      also:
        - "i'd like to track my parcel"
        - "can i get my package's location"
        - "find my delivery"
      other:
        - "where is my receipt"
        - "how heavy is my parcel"
        - "who sent my package"
        - "i'd like to return my parcel"
        - "can i get my package insured"
        - "where is your depot"
      remarks:
        - "my parcel is here"
        - "i tracked my package all the way"
        - "the delivery was quick"
    redeliver:
      asks:
        - "redeliver my parcel on {day}"
        - "bring my package again on {day}"
        - "try the delivery again {day}"
        - "book a redelivery for {day}"
        - "come back with my parcel on {day}"
        - "make {day} my redelivery day"
      also:
        - "i'd like a redelivery on {day}"
        - "can i get my parcel redelivered {day}"
        - "{day} for the redelivery please"
      other:
        - "collect my parcel on {day}"
        - "cancel the redelivery for {day}"
        - "hold my package past {day}"
        - "book a pickup for {day}"
        - "return my parcel on {day}"
        - "redeliver my parcel after {day}"
      remarks:
        - "my parcel was redelivered on {day}"
        - "the driver came back on {day}"
        - "{day}'s redelivery went fine"
    safe_place:
      asks:
        - "leave my parcel in the {spot}"
        - "put the package in the {spot}"
        - "drop my delivery in the {spot}"
        - "use the {spot} as my safe place"
        - "pop it in the {spot}"
        - "deliver it to the {spot}"
      also:
        - "i'd like my parcel left in the {spot}"
        - "can i get it put in the {spot}"
        - "in the {spot} please"
      other:
        - "leave my parcel behind the {spot}"
        - "take the package from the {spot}"
        - "remove the {spot} as my safe place"
        - "keep my parcel out of the {spot}"
        - "put the package on top of the {spot}"
        - "leave your van by the {spot}"
      remarks:
        - "he left my parcel in the {spot}"
        - "i found the package in the {spot}"
        - "the {spot} kept it dry"
    damaged:
      kind: report
      asks:
        - "my parcel arrived damaged"
        - "the package is crushed"
        - "my delivery came smashed"
        - "the box was torn when it got here"
        - "i received a broken parcel"
        - "everything in the package is in pieces"
      also:
        - "i'd like to report a damaged parcel"
        - "can i get help with a crushed package"
        - "i want to complain about damage to my delivery"
      other:
        - "my parcel arrived late"
        - "the package is missing"
        - "i received someone else's parcel"
        - "your driver damaged my gate"
        - "i'd like to report a stolen parcel"
        - "can i get help with a heavy package"
      remarks:
        - "my parcel arrived undamaged"
        - "nothing in the package was broken"
        - "the damaged one has been replaced"

utility_company:
  lists:
    supply: [gas, electricity, water, heating]
    reading: {from: 100, to: 999}
  unlisted:
    supply: [hot water, bottled gas, sewage, solar]
  intents:
    reading:
      asks:
        - "submit a {supply} reading of {reading}"
        - "record {reading} for my {supply} meter"
        - "log my {supply} reading as {reading}"
        - "put down {reading} for the {supply} meter"
        - "enter {reading} as my {supply} reading"
        - "take a {supply} meter reading of {reading}"
      also:
        - "i'd like to give a {supply} reading of {reading}"
        - "can i get {reading} recorded for my {supply} meter"
        - "{supply} reading {reading} please"
      other:
        - "delete the {supply} reading of {reading}"
        - "submit a {supply} payment of {reading}"
        - "dispute the {supply} reading of {reading}"
        - "refund {reading} for my {supply} meter"
        - "set my {supply} budget to {reading}"
        - "take {reading} off my {supply} bill"
      remarks:
        - "i submitted a {supply} reading of {reading} last month"
        - "last year's {supply} reading was {reading}"
        - "you already recorded {reading} for {supply}"
    bill:
      kind: question
      asks:
        - "how much is my {supply} bill"
        - "what do i owe for {supply}"
        - "what's the balance on my {supply} account"
        - "my {supply} bill comes to what"
        - "how much do i have to pay for {supply}"
        - "what's the total on my {supply} bill"
      also:
        - "i'd like to know my {supply} balance"
        - "can i get my {supply} bill total"
        - "tell me what i owe for {supply}"
      other:
        - "when is my {supply} bill due"
        - "how much {supply} did i use"
        - "what's the name on my {supply} account"
        - "i'd like to pay my {supply} balance"
        - "can i get my {supply} bill reduced"
        - "how do i pay for {supply}"
      remarks:
        - "my {supply} bill was low"
        - "i owe nothing for {supply}"
        - "i've paid my {supply} bill"
    power_cut:
      kind: report
      asks:
        - "the power is out"
        - "we have no electricity"
        - "there's a blackout here"
        - "our electric has gone off"
        - "we've lost power"
        - "the whole house is without power"
      also:
        - "i'd like to report a power cut"
        - "can i get help with a power outage"
        - "we need our electricity back"
      other:
        - "the water is out"
        - "we have no gas"
        - "we've lost the bill"
        - "the power is too expensive"
        - "i'd like to report a power surge"
        - "can i get help with a power meter"
      remarks:
        - "the power is back on"
        - "we haven't had a blackout in years"
        - "thanks for fixing the power cut"
    paperless:
      asks:
        - "switch me to paperless billing"
        - "stop my paper bills"
        - "send my bills by email"
        - "make my account paperless"
        - "move me to online bills"
        - "turn on electronic billing"
      also:
        - "i'd like to go paperless"
        - "can i get my bills by email"
        - "no more paper bills please"
      other:
        - "switch me to paper billing"
        - "stop my direct debit"
        - "send my bills by post"
        - "turn off electronic billing"
        - "switch me to monthly billing"
        - "send my offers by email"
      remarks:
        - "i went paperless last year"
        - "my bills already come by email"
        - "online bills are so handy"

vet_reception:
  lists:
    pet: [dog, cat, rabbit, guinea pig, parrot]
  unlisted:
    pet: [guide dog, wild rabbit, pig, tortoise]
  intents:
    vaccinate:
      asks:
        - "book a vaccination for my {pet}"
        - "schedule my {pet}'s shots"
        - "book my {pet} in for jabs"
        - "arrange a booster for the {pet}"
        - "make a vaccine appointment for my {pet}"
        - "vaccinate my {pet}"
      also:
        - "i'd like my {pet} vaccinated"
        - "can i get shots for my {pet}"
        - "my {pet} needs a booster"
      other:
        - "cancel the vaccination for my {pet}"
        - "book a grooming for my {pet}"
        - "reschedule my {pet}'s shots"
        - "microchip my {pet}"
        - "print the vaccine record for my {pet}"
        - "book my {pet} in for surgery"
      remarks:
        - "my {pet} had the jabs last week"
        - "the {pet} is fully vaccinated"
        - "my {pet} was brave about the shots"
    not_eating:
      kind: report
      asks:
        - "my {pet} won't eat"
        - "the {pet} has stopped eating"
        - "our {pet} is off its food"
        - "i can't get my {pet} to eat"
        - "my {pet} has no appetite"
        - "the {pet} is refusing food"
      also:
        - "i'd like help with a {pet} that won't eat"
        - "can i get advice as my {pet} isn't eating"
        - "i need someone to see why my {pet} won't eat"
      other:
        - "my {pet} won't walk"
        - "the {pet} won't stop eating"
        - "our {pet} is out of food"
        - "i can't get my {pet} to sleep"
        - "i'd like help with a {pet} that bites"
        - "my {pet} has no collar"
      remarks:
        - "my {pet} is eating again"
        - "the {pet} has a great appetite"
        - "our {pet} loves the new food"
    checkup_price:
      kind: question
      asks:
        - "how much is a checkup"
        - "what does a consultation cost"
        - "what do you charge for an exam"
        - "a checkup costs how much"
        - "what's the fee to see the vet"
        - "what would i pay for a consultation"
      also:
        - "i'd like to know the price of a checkup"
        - "can i get the consultation fee"
        - "tell me what an exam costs"
      other:
        - "how long is a checkup"
        - "what does an operation cost"
        - "what do you charge for boarding"
        - "i'd like to book a checkup"
        - "can i get the consultation fee refunded"
        - "what's the wait to see the vet"
      remarks:
        - "the checkup was good value"
        - "i paid for the consultation"
        - "i know what an exam costs"
    emergency_number:
      kind: question
      asks:
        - "what's your emergency number"
        - "who do i call out of hours"
        - "which number is for emergencies"
        - "how do i reach the night vet"
        - "is there an after hours line"
        - "what do i ring in an emergency"
      also:
        - "i'd like your emergency number"
        - "can i get the out of hours line"
        - "give me the night vet's number"
      other:
        - "what's your fax number"
        - "what's your emergency fee"
        - "who do i call about bills"
        - "i'd like to change my emergency number"
        - "can i get your opening hours"
        - "is there after hours parking"
      remarks:
        - "i have your emergency number"
        - "the night vet was wonderful"
        - "i rang the out of hours line once"

clinic_reception:
  lists:
    clinician: [doctor, nurse, midwife, physio]
    test: [blood, urine, allergy, hearing]
  unlisted:
    clinician: [eye doctor, school nurse, dentist, dietitian]
    test: [fasting blood, food allergy, eye, pregnancy]
  intents:
    sign_in:
      asks:
        - "sign me in"
        - "check me in for my appointment"
        - "mark me as arrived"
        - "let them know i'm here"
        - "register my arrival"
        - "put me down as here"
      also:
        - "i'd like to sign in"
        - "can i get checked in"
        - "i'm here to check in"
      other:
        - "sign me out"
        - "check me out"
        - "mark me as absent"
        - "let them know i'm late"
        - "register my baby"
        - "sign me up"
      remarks:
        - "i've already signed in"
        - "checking in was quick"
        - "my daughter checked me in"
    book:
      asks:
        - "book me in with the {clinician}"
        - "make an appointment with the {clinician}"
        - "schedule a visit to the {clinician}"
        - "fit me in to see the {clinician}"
        - "find me a slot with a {clinician}"
        - "arrange for me to see the {clinician}"
      also:
        - "i'd like to see the {clinician}"
        - "can i get an appointment with the {clinician}"
        - "i need a {clinician} appointment"
      other:
        - "cancel my appointment with the {clinician}"
        - "change my slot with the {clinician}"
        - "leave a message with the {clinician}"
        - "book my son in with the {clinician}"
        - "thank the {clinician}"
        - "confirm my visit to the {clinician}"
      remarks:
        - "i saw the {clinician} yesterday"
        - "the {clinician} was very gentle"
        - "i already have an appointment with the {clinician}"
    results:
      kind: question
      asks:
        - "are my {test} test results back"
        - "have my {test} results come in"
        - "is there any news on my {test} test"
        - "what did my {test} test show"
        - "has the lab sent my {test} results"
        - "my {test} results are they ready"
      also:
        - "i'd like my {test} test results"
        - "can i get the results of my {test} test"
        - "check whether my {test} results are in"
      other:
        - "when is my {test} test"
        - "does the {test} test hurt"
        - "i'd like a {test} test"
        - "can i get my {test} test moved"
        - "delete my {test} results"
        - "is there any charge for my {test} test"
      remarks:
        - "my {test} results were fine"
        - "i got my {test} results last week"
        - "the {test} test was easy"
    late:
      kind: report
      asks:
        - "i'm running late"
        - "i'm going to be late for my appointment"
        - "i won't make it on time"
        - "i've been held up on the way"
        - "i'll be a bit behind"
        - "traffic is making me late"
      also:
        - "i'd like to let you know i'm late"
        - "can i get a message to them that i'm delayed"
        - "i need to warn you i'll be late"
      other:
        - "i'm running a fever"
        - "my prescription is late"
        - "i won't make it at all"
        - "i'm going to be early for my appointment"
        - "i'd like to let you know i've moved"
        - "the doctor is running late"
      remarks:
        - "i'm not late after all"
        - "i made it on time"
        - "i was late last time"

gym_membership:
  lists:
    months: {from: 2, to: 12}
    class: [yoga, spin, pilates, boxing]
  unlisted:
    class: [hot yoga, kick boxing, zumba, reformer pilates]
  intents:
    freeze:
      asks:
        - "freeze my membership for {months} months"
        - "pause my membership for {months} months"
        - "put my account on hold for {months} months"
        - "suspend my gym pass for {months} months"
        - "give me a {months} month break"
        - "hold my membership for the next {months} months"
      also:
        - "i'd like a {months} month freeze"
        - "can i get my membership paused for {months} months"
        - "i need {months} months off from the gym"
      other:
        - "extend my membership for {months} months"
        - "freeze my membership in {months} months"
        - "pause my membership for {months} weeks"
        - "freeze my price for {months} months"
        - "give me a {months} month refund"
        - "cancel my {months} month freeze"
      remarks:
        - "i froze my membership for {months} months once"
        - "the {months} month break did me good"
        - "i've been a member for {months} months"
    cancel:
      asks:
        - "cancel my membership"
        - "end my gym contract"
        - "close my account"
        - "terminate my subscription"
        - "stop my membership for good"
        - "take me off your membership"
      also:
        - "i'd like to leave the gym"
        - "can i get my membership cancelled"
        - "i want to quit the gym"
      other:
        - "change my membership"
        - "cancel my class"
        - "renew my gym contract"
        - "close my locker"
        - "take me off your mailing list"
        - "upgrade my subscription"
      remarks:
        - "i nearly cancelled my membership"
        - "i love my membership"
        - "my friend left the gym"
    class_time:
      kind: question
      asks:
        - "when is the {class} class"
        - "what time is {class}"
        - "when does {class} start"
        - "{class} is on when"
        - "what time's the next {class} session"
        - "when do you run {class}"
      also:
        - "i'd like to know when {class} is"
        - "can i get the {class} times"
        - "tell me what time {class} starts"
      other:
        - "where is the {class} class"
        - "who teaches {class}"
        - "how hard is {class}"
        - "i'd like to join {class}"
        - "can i get the {class} prices"
        - "why did you stop {class}"
      remarks:
        - "the {class} class was great"
        - "{class} started on time"
        - "i know when {class} is"
    locker:
      kind: report
      asks:
        - "my locker won't open"
        - "i can't get into my locker"
        - "the locker door is jammed"
        - "my things are stuck in the locker"
        - "i'm locked out of my locker"
        - "the lock on my locker won't release"
      also:
        - "i'd like help opening my locker"
        - "can i get my locker unjammed"
        - "i need someone to open my locker"
      other:
        - "my locker is dirty"
        - "i can't get into my app"
        - "the sauna door is jammed"
        - "i'd like help choosing a locker"
        - "can i get a bigger locker"
        - "my things are missing from the locker"
      remarks:
        - "my locker opened in the end"
        - "i got into my locker"
        - "the new lockers never jam"
