# Model-written voice-command domains, invented to seed training data for the verifier.

email:
  lists:
    person: [anna, my manager, david chen, the sales team, priya]
    folder: [receipts, travel, work projects, family, newsletters]
  unlisted:
    person: [david brown, my landlord, the legal team, oliver]
    folder: [taxes, home projects, recipes, school]
  intents:
    forward:
      asks:
        - "forward this email to {person}"
        - "forward (this|the) message to {person}"
        - "(pass|send) this email on to {person}"
        - "forward {person} this email"
      also:
        - "i want this email forwarded to {person}"
        - "this email needs to go on to {person}"
      other:
        - "forward the email from {person}"
        - "forward (my calls|this contact) to {person}"
        - "(read|dictate) this email to {person}"
        - "hide this email from {person}"
      remarks:
        - "i forwarded this email to {person}"
        - "was this message forwarded to {person}"
    file:
      asks:
        - "move this email to {folder}"
        - "(shift|transfer) this message to {folder}"
        - "put this email in the {folder} folder"
        - "file this under {folder}"
      also:
        - "this one into {folder} please"
        - "i'd like this email filed under {folder}"
      other:
        - "move this email out of {folder}"
        - "copy this email to {folder}"
        - "move (all emails|the attachment) to {folder}"
        - "(empty|rename) the {folder} folder"
      remarks:
        - "this email was moved to {folder}"
        - "why is this email in {folder}"
    delete:
      asks:
        - "delete this email"
        - "(trash|bin|erase) this email"
        - "delete the message"
        - "get rid of this email"
      also:
        - "i want this email deleted"
        - "into the trash with this email"
      other:
        - "(flag|archive|print|restore) this email"
        - "delete this (account|folder|contact)"
        - "delete the email signature"
        - "delete every email"
      remarks:
        - "i nearly deleted this email"
        - "who deleted the message"
    new_mail:
      kind: question
      asks:
        - "do i have any new email [from {person}]"
        - "have i got any new mail [from {person}]"
        - "are there any new emails [from {person}]"
        - "has any mail come in [from {person}]"
      also:
        - "check for new email [from {person}]"
        - "tell me if there's new mail [from {person}]"
      other:
        - "do i have any (missed calls|invitations) from {person}"
        - "write a new email to {person}"
        - "block new email from {person}"
        - "do i have an email address for {person}"
      remarks:
        - "i have new email from {person}"
        - "i never get any mail from {person}"

calendar:
  lists:
    event: [dentist appointment, team meeting, lunch, yoga class, interview]
    day: [monday, tuesday, wednesday, thursday, friday]
    hour: {from: 1, to: 12}
  unlisted:
    event: [doctor's appointment, board meeting, dinner, spin class]
    day: [saturday, sunday, easter monday, new year's day]
  intents:
    add:
      asks:
        - "schedule the {event} for {day} at {hour}"
        - "(book|arrange) the {event} for {day} at {hour}"
        - "add the {event} to my calendar on {day} at {hour}"
        - "put the {event} in my diary for {hour} o'clock on {day}"
      also:
        - "new entry {event} {day} at {hour}"
        - "i need the {event} scheduled for {day} at {hour}"
      other:
        - "(decline|confirm) the {event} on {day} at {hour}"
        - "schedule the {event} every {day} at {hour}"
        - "schedule the {event} for {day} until {hour}"
        - "schedule a taxi to the {event} on {day} at {hour}"
      remarks:
        - "the {event} was scheduled for {day} at {hour}"
        - "is the {event} on {day} at {hour}"
    move:
      asks:
        - "move the {event} to {day}"
        - "(reschedule|shift) the {event} to {day}"
        - "move my {event} over to {day}"
        - "change the day of the {event} to {day}"
      also:
        - "i'd like the {event} moved to {day}"
        - "{event} on {day} instead"
      other:
        - "move the {event} (from|off) {day}"
        - "copy the {event} to {day}"
        - "move the {event} reminder to {day}"
        - "extend the {event} to {day}"
      remarks:
        - "they moved the {event} to {day}"
        - "why did the {event} move to {day}"
    cancel:
      asks:
        - "cancel the {event}"
        - "(scrap|drop) my {event}"
        - "call off the {event}"
        - "take the {event} off my calendar"
      also:
        - "i want the {event} cancelled"
        - "let's call the {event} off"
      other:
        - "(rename|shorten|share) the {event}"
        - "cancel the {event} reminder"
        - "call about the {event}"
        - "cancel everything after the {event}"
      remarks:
        - "the {event} got cancelled"
        - "is the {event} called off"
    agenda:
      kind: question
      asks:
        - "what's on my calendar on {day}"
        - "what's in my diary for {day}"
        - "what do i have on {day}"
        - "what does my {day} look like"
      also:
        - "read me my schedule for {day}"
        - "show my agenda for {day}"
      other:
        - "what's on television on {day}"
        - "clear my calendar on {day}"
        - "what's on her calendar on {day}"
        - "what's the date on {day}"
      remarks:
        - "my calendar is full on {day}"
        - "i know what i have on {day}"

phone_calls:
  lists:
    contact: [mum, grandpa, sarah jones, the office, tom, uncle raj]
    message: [i'm on my way, running late, see you soon, happy birthday, good night]
  unlisted:
    contact: [dad, sarah miller, uncle pete, the bank]
    message: [i'm on the bus, good morning, see you monday, well done]
  intents:
    call:
      asks:
        - "call {contact}"
        - "(phone|ring|dial) {contact}"
        - "give {contact} a (call|ring)"
        - "get {contact} on the phone"
      also:
        - "i want to call {contact}"
        - "i need to speak to {contact} on the phone"
      other:
        - "(block|email|delete) {contact}"
        - "call a taxi for {contact}"
        - "give {contact} a ringtone"
        - "get {contact} off the phone"
      remarks:
        - "{contact} called earlier"
        - "did i call {contact}"
    text:
      asks:
        - "text {contact} {message}"
        - "message {contact} saying {message}"
        - "send {contact} a text saying {message}"
        - "send {message} to {contact} by text"
      also:
        - "a text to {contact} saying {message}"
        - "i'd like to text {contact} {message}"
      other:
        - "(email|fax) {contact} saying {message}"
        - "delete the text to {contact} saying {message}"
        - "find the text from {contact} saying {message}"
        - "text everyone but {contact} {message}"
      remarks:
        - "{contact} texted {message}"
        - "did i text {contact} {message}"
    answer:
      asks:
        - "answer"
        - "(answer|accept|take) the call"
        - "pick up"
        - "pick up the phone"
      also:
        - "i'll take the call"
        - "i want to answer it"
      other:
        - "(decline|transfer|record) the call"
        - "answer the (door|email)"
        - "pick up the parcel"
        - "take a message"
      remarks:
        - "nobody answered"
        - "she never picks up the phone"
    hang_up:
      asks:
        - "hang up"
        - "(end|finish) the call"
        - "hang up the phone"
        - "disconnect this call"
      also:
        - "i want to hang up"
        - "time to end the call"
      other:
        - "hang on"
        - "(hold|mute|merge) the call"
        - "(speak|look) up"
        - "disconnect the headset"
      remarks:
        - "he hung up"
        - "why did the call end"

computer_desktop:
  lists:
    app: [browser, calculator, text editor, spreadsheet, music player]
    side: [left, right, top, bottom]
    percent: {from: 25, to: 200}
  unlisted:
    app: [photo editor, video player, terminal, camera]
    side: [middle, top corner, back, far left]
  intents:
    open:
      asks:
        - "open the {app}"
        - "(launch|start|run) the {app}"
        - "open up my {app}"
        - "fire up the {app}"
      also:
        - "i need the {app} open"
        - "{app} please"
      other:
        - "(uninstall|update|pin) the {app}"
        - "open the {app} (settings|manual)"
        - "back up the {app}"
        - "open everything except the {app}"
      remarks:
        - "the {app} takes ages to open"
        - "is the {app} open"
    close:
      asks:
        - "close the {app}"
        - "(quit|exit) the {app}"
        - "close down my {app}"
        - "shut the {app} down"
      also:
        - "i want the {app} closed"
        - "let's quit the {app}"
      other:
        - "(minimize|restart|reinstall) the {app}"
        - "close the {app} (sidebar|popup)"
        - "scroll the {app} down"
        - "close everything but the {app}"
      remarks:
        - "the {app} closed by itself"
        - "did you quit the {app}"
    snap:
      asks:
        - "move the window to the {side}"
        - "(snap|dock) the window to the {side}"
        - "move this window over to the {side}"
        - "put the window on the {side} of the screen"
      also:
        - "window to the {side}"
        - "i'd like this window on the {side}"
      other:
        - "move the (cursor|taskbar|icon) to the {side}"
        - "scroll the window to the {side}"
        - "move the window away from the {side}"
        - "maximize the window on the {side}"
      remarks:
        - "the window jumped to the {side}"
        - "why is the window on the {side}"
    zoom:
      asks:
        - "zoom to {percent} percent"
        - "set the zoom to {percent} percent"
        - "change the magnification to {percent} percent"
        - "make the zoom level {percent} percent"
      also:
        - "{percent} percent zoom"
        - "i want the zoom at {percent} percent"
      other:
        - "zoom (in|out) by {percent} percent"
        - "set the (volume|brightness) to {percent} percent"
        - "zoom to line {percent}"
        - "limit the zoom to {percent} percent"
      remarks:
        - "the zoom was at {percent} percent"
        - "is this {percent} percent zoom"

it_help_desk:
  lists:
    system: [email, payroll, the intranet, the shared drive, windows]
    ticket: {from: 100, to: 999}
    device: [laptop, monitor, work phone, docking station, keyboard]
  unlisted:
    system: [the backup drive, expenses, the wiki, the booking system]
    device: [desk phone, mouse, headset, charging station]
  intents:
    reset:
      asks:
        - "reset my password for {system}"
        - "(change|renew) my password for {system}"
        - "reset the passcode for {system}"
        - "give me a new password for {system}"
      also:
        - "i need a new password for {system}"
        - "password reset for {system}"
      other:
        - "(show|save|share) my password for {system}"
        - "reset my (preferences|username) for {system}"
        - "reset her password for {system}"
        - "give me a new manual for {system}"
      remarks:
        - "i reset my password for {system} last week"
        - "who changed my password for {system}"
    escalate:
      asks:
        - "escalate ticket {ticket}"
        - "escalate (case|request) number {ticket}"
        - "raise the priority of ticket {ticket}"
        - "bump ticket {ticket} up"
      also:
        - "i want ticket {ticket} escalated"
        - "ticket {ticket} needs escalating"
      other:
        - "(close|reopen|merge) ticket {ticket}"
        - "lower the priority of ticket {ticket}"
        - "escalate invoice {ticket}"
        - "print ticket {ticket} out"
      remarks:
        - "ticket {ticket} was escalated"
        - "who escalated ticket {ticket}"
    status:
      kind: question
      asks:
        - "what's the status of ticket {ticket}"
        - "what's happening with ticket {ticket}"
        - "is there any news on case {ticket}"
        - "how is ticket {ticket} coming along"
      also:
        - "check the status of ticket {ticket}"
        - "give me an update on ticket {ticket}"
      other:
        - "who opened ticket {ticket}"
        - "change the status of ticket {ticket}"
        - "what's the title of ticket {ticket}"
        - "what's the status of server {ticket}"
      remarks:
        - "i saw the status of ticket {ticket}"
        - "ticket {ticket} is coming along"
    dead:
      kind: report
      asks:
        - "my {device} won't turn on"
        - "my {device} (won't|doesn't) power up"
        - "i can't switch on my {device}"
        - "the {device} is completely dead"
      also:
        - "help me get my {device} to turn on"
        - "i need help with a dead {device}"
      other:
        - "my {device} won't turn off"
        - "my {device} (was stolen|is scratched)"
        - "i can't find my {device}"
        - "the lights won't turn on"
      remarks:
        - "my {device} turns on fine now"
        - "if my {device} won't turn on i'll ring you"

payments:
  lists:
    payee: [alex, the landlord, maria lopez, my sister, the plumber]
    amount: {from: 5, to: 500}
    card: [debit card, credit card, travel card, business card]
    account: [checking, savings, joint, holiday]
  unlisted:
    payee: [my brother, maria rossi, the gardener, ben]
    card: [gift card, store card, library card, virtual card]
    account: [pension, mortgage, junior savings, trading]
  intents:
    pay:
      asks:
        - "send {amount} dollars to {payee}"
        - "(transfer|wire) {amount} dollars to {payee}"
        - "pay {payee} {amount} (dollars|bucks)"
        - "make a payment of {amount} dollars to {payee}"
      also:
        - "{amount} dollars to {payee} please"
        - "i need to pay {payee} {amount} dollars"
      other:
        - "(request|borrow) {amount} dollars from {payee}"
        - "send {amount} (euros|pounds) to {payee}"
        - "send {payee} a bill for {amount} dollars"
        - "pay {payee} {amount} dollars every month"
      remarks:
        - "{payee} sent me {amount} dollars"
        - "did i pay {payee} {amount} dollars"
    freeze:
      asks:
        - "freeze my {card}"
        - "(lock|block|suspend) my {card}"
        - "freeze the {card} for now"
        - "put a hold on my {card}"
      also:
        - "i want my {card} frozen"
        - "my {card} needs blocking"
      other:
        - "(replace|renew|upgrade) my {card}"
        - "freeze my {card} limit"
        - "put a tip on my {card}"
        - "pay off my {card}"
      remarks:
        - "the bank froze my {card}"
        - "is my {card} frozen"
    unfreeze:
      asks:
        - "unfreeze my {card}"
        - "(unlock|unblock) my {card}"
        - "reactivate the {card}"
        - "lift the hold on my {card}"
      also:
        - "i need my {card} unfrozen"
        - "i'd like the {card} unblocked"
      other:
        - "(unlink|cancel|charge) my {card}"
        - "unlock my (phone|profile)"
        - "lift the limit on my {card}"
        - "extend the hold on my {card}"
      remarks:
        - "they unfroze my {card}"
        - "when was my {card} unblocked"
    balance:
      kind: question
      asks:
        - "what's my {account} balance"
        - "what's the balance of my {account} account"
        - "how much is in my {account} account"
        - "how much money have i got in {account}"
      also:
        - "tell me my {account} balance"
        - "check the balance on my {account} account"
      other:
        - "what's my {account} (interest rate|account number)"
        - "(hide|transfer) my {account} balance"
        - "how much did i spend from {account}"
        - "what was my {account} balance last year"
      remarks:
        - "my {account} balance looks healthy"
        - "i know how much is in {account}"

online_shop:
  lists:
    product: [socks, coffee filters, phone cases, candles, tea towels]
    count: {from: 2, to: 12}
    order: [price, rating, popularity, delivery time]
  unlisted:
    product: [water filters, bath towels, slippers, pencil cases]
    order: [brand, weight, release date, delivery cost]
  intents:
    add:
      asks:
        - "add [{count}] {product} to my basket"
        - "add [{count}] {product} to the cart"
        - "(put|pop) [{count}] {product} in my basket"
        - "throw [{count}] {product} into the shopping cart"
      also:
        - "[{count}] {product} in the basket please"
        - "i want [{count}] {product} added to my cart"
      other:
        - "add {product} to my (wish list|registry)"
        - "(count|compare) the {product} in my basket"
        - "add a review of the {product}"
        - "add {count} {product} to her basket"
      remarks:
        - "i added {count} {product} to my basket"
        - "are there {product} in my cart"
    remove:
      asks:
        - "remove the {product} from my basket"
        - "(delete|drop) the {product} from my cart"
        - "take the {product} out of the basket"
        - "get rid of the {product} in my cart"
      also:
        - "i want the {product} out of my basket"
        - "no more {product} in my cart"
      other:
        - "remove the {product} from my (favourites|history)"
        - "remove everything but the {product} from my basket"
        - "(buy|double) the {product} in my cart"
        - "remove the gift wrap from the {product}"
      remarks:
        - "the {product} vanished from my basket"
        - "who removed the {product} from my cart"
    sort:
      asks:
        - "sort by {order}"
        - "sort the results by {order}"
        - "(order|rank|arrange) these by {order}"
        - "list the items in order of {order}"
      also:
        - "sorted by {order} please"
        - "i'd like these ordered by {order}"
      other:
        - "filter by {order}"
        - "(hide|explain) the {order}"
        - "sort the reviews by {order}"
        - "stop sorting by {order}"
      remarks:
        - "these are sorted by {order}"
        - "is this in order of {order}"
    missing:
      kind: report
      asks:
        - "my order hasn't arrived"
        - "my (parcel|package) never came"
        - "i haven't received my order"
        - "i'm still waiting for my delivery"
      also:
        - "help me with a missing parcel"
        - "chase up my missing order"
      other:
        - "my order arrived (damaged|wet)"
        - "my refund hasn't arrived"
        - "i haven't received my password"
        - "my parcel has the wrong thing in it"
      remarks:
        - "my order has arrived"
        - "i'm no longer waiting for my delivery"
        - "i'd be upset if my parcel never came"

ice_cream_stall:
  lists:
    flavour: [vanilla, chocolate, mint chip, salted caramel, strawberry, mango]
    scoops: {from: 2, to: 5}
    holder: [cone, cup, tub, waffle cone]
    topping: [sprinkles, fudge sauce, chopped nuts, whipped cream, marshmallows]
  unlisted:
    flavour: [white chocolate, pistachio, rum and raisin, chocolate chip]
    holder: [bowl, sugar cone, sandwich, glass]
    topping: [cherry sauce, clotted cream, honey, coconut]
  intents:
    serve:
      asks:
        - "give me {scoops} scoops of {flavour} in a {holder}"
        - "(get|serve) me {scoops} scoops of {flavour} in a {holder}"
        - "make me a {holder} with {scoops} scoops of {flavour}"
        - "put {scoops} scoops of {flavour} in a {holder}"
      also:
        - "{scoops} scoops of {flavour} in a {holder} please"
        - "i'll have a {flavour} {holder} with {scoops} scoops"
      other:
        - "give me {scoops} (pints|litres) of {flavour}"
        - "take {scoops} scoops of {flavour} out of the {holder}"
        - "refund {scoops} scoops of {flavour} in a {holder}"
        - "give me the price of {scoops} scoops of {flavour}"
      remarks:
        - "she had {scoops} scoops of {flavour} in a {holder}"
        - "do {scoops} scoops of {flavour} fit in a {holder}"
    top:
      asks:
        - "add {topping}"
        - "add some {topping} on top"
        - "put {topping} on it"
        - "top it with {topping}"
      also:
        - "with {topping} please"
        - "i'd like {topping} on that"
      other:
        - "(skip|restock) the {topping}"
        - "scrape the {topping} off it"
        - "put the {topping} away"
        - "add anything but {topping}"
      remarks:
        - "that one has {topping} on it"
        - "does it come with {topping}"
    taste:
      asks:
        - "let me taste the {flavour}"
        - "let me (try|sample) the {flavour}"
        - "give me a taste of the {flavour}"
        - "hand me a sample of {flavour}"
      also:
        - "can i try the {flavour}"
        - "i'd love a taste of the {flavour}"
      other:
        - "let me (see|photograph) the {flavour}"
        - "describe the taste of the {flavour}"
        - "give me the recipe for the {flavour}"
        - "let me return the {flavour}"
      remarks:
        - "i tasted the {flavour} last time"
        - "the {flavour} tastes lovely"
    vegan:
      kind: question
      asks:
        - "is the {flavour} vegan"
        - "is your {flavour} plant based"
        - "is the {flavour} suitable for vegans"
        - "can vegans eat the {flavour}"
      also:
        - "tell me if the {flavour} is vegan"
        - "check whether the {flavour} is vegan"
      other:
        - "is the {flavour} (organic|homemade|gluten free)"
        - "label the {flavour} as vegan"
        - "is the {topping} vegan"
        - "can dogs eat the {flavour}"
      remarks:
        - "the {flavour} is vegan"
        - "my vegan friend loves the {flavour}"

taxi_booking:
  lists:
    place: [airport, train station, city centre, hospital, grand hotel]
    minutes: {from: 2, to: 30}
  unlisted:
    place: [bus station, park hotel, stadium, shopping centre]
  intents:
    book:
      asks:
        - "book a taxi to the {place}"
        - "(order|call|hail) a cab to the {place}"
        - "get me a ride to the {place}"
        - "send a taxi to take me to the {place}"
      also:
        - "i need a taxi to the {place}"
        - "cab to the {place} please"
      other:
        - "book a taxi from the {place}"
        - "book a (bus|courier|train) to the {place}"
        - "price a taxi to the {place}"
        - "get me directions to the {place}"
      remarks:
        - "i took a taxi to the {place}"
        - "how much is a cab to the {place}"
    cancel:
      asks:
        - "cancel my taxi"
        - "cancel the (cab|ride)"
        - "call off my taxi"
        - "scrap the taxi booking"
      also:
        - "i want my ride cancelled"
        - "i don't need the taxi any more"
      other:
        - "(upgrade|share|confirm) my ride"
        - "cancel my (account|tip)"
        - "cancel the taxi notifications"
        - "print the taxi booking"
      remarks:
        - "the driver cancelled my ride"
        - "is there a fee to cancel a taxi"
    wait:
      asks:
        - "ask the driver to wait {minutes} minutes"
        - "tell the driver to wait for {minutes} minutes"
        - "have the cabbie hold on for {minutes} minutes"
        - "keep the taxi waiting {minutes} minutes"
      also:
        - "i need the driver to wait {minutes} minutes"
        - "i'd like the taxi held for {minutes} minutes"
      other:
        - "ask the driver to (leave|call) in {minutes} minutes"
        - "ask the driver to come {minutes} minutes early"
        - "ask the driver to wait {minutes} hours"
        - "ask the hotel to wait {minutes} minutes"
      remarks:
        - "the driver waited {minutes} minutes"
        - "i had to wait {minutes} minutes for the driver"
    eta:
      kind: question
      asks:
        - "when will my taxi arrive"
        - "when does the cab get here"
        - "how long until my ride arrives"
        - "how many minutes away is the driver"
      also:
        - "tell me when my taxi will arrive"
        - "check the cab's arrival time"
      other:
        - "when will my (train|pizza) arrive"
        - "what colour is my taxi"
        - "when did i book my taxi"
        - "delay my taxi"
      remarks:
        - "my taxi arrived early"
        - "i know when the cab gets here"

theatre_stage:
  lists:
    lights: [house lights, footlights, front wash, follow spot, side lights]
    percent: {from: 5, to: 100}
    cue: {from: 1, to: 150}
    cloth: [main curtain, backdrop, gauze, safety curtain]
  unlisted:
    lights: [work lights, back wash, strobe, exit lights]
    cloth: [side curtain, banner, chandelier, screen]
  intents:
    level:
      asks:
        - "set the {lights} to {percent} percent"
        - "(bring|take|fade) the {lights} to {percent} percent"
        - "put the {lights} at {percent} percent"
        - "set the level of the {lights} to {percent}"
      also:
        - "{lights} at {percent} percent"
        - "i want the {lights} at {percent} percent"
      other:
        - "(dim|raise) the {lights} by {percent} percent"
        - "fade the {lights} over {percent} seconds"
        - "tilt the {lights} to {percent} degrees"
        - "set the (haze|monitors) to {percent} percent"
      remarks:
        - "we had the {lights} at {percent} percent"
        - "why set the {lights} to {percent} percent"
    cue:
      asks:
        - "run cue {cue}"
        - "(fire|trigger|play) cue {cue}"
        - "run cue number {cue}"
        - "go on cue {cue}"
      also:
        - "cue {cue} go"
        - "let's have cue {cue}"
      other:
        - "(delete|record|skip|rename) cue {cue}"
        - "stand by for cue {cue}"
        - "run scene {cue}"
        - "run everything up to cue {cue}"
      remarks:
        - "cue {cue} ran late"
        - "who fired cue {cue}"
    raise:
      asks:
        - "raise the {cloth}"
        - "(lift|hoist) the {cloth}"
        - "take the {cloth} up"
        - "fly the {cloth} out"
      also:
        - "{cloth} up"
        - "we need the {cloth} raised"
      other:
        - "(lower|light|mend) the {cloth}"
        - "fly the {cloth} in"
        - "take the {cloth} down"
        - "raise the platform behind the {cloth}"
      remarks:
        - "the {cloth} goes up at eight"
        - "is the {cloth} raised"
    blackout:
      asks:
        - "black out"
        - "black out the stage"
        - "(kill|cut) all the lights"
        - "go to black"
      also:
        - "blackout [please]"
        - "i want a full blackout"
      other:
        - "(clear|sweep|light) the stage"
        - "(kill|cut) all the microphones"
        - "go to (blue|red)"
        - "test all the lights"
      remarks:
        - "the scene ends in a blackout"
        - "who cut all the lights"
