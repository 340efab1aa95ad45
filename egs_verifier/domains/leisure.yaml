# Model-written, invented voice-command domains (leisure) that seed generated training data.

television:
  lists:
    channel: {from: 1, to: 99}
    input: ["cable", "games console", "dvd player", "satellite", "laptop"]
    language: ["english", "spanish", "french", "german", "brazilian portuguese"]
  unlisted:
    input: ["aerial", "phone", "record player", "cable radio"]
    language: ["italian", "korean", "swiss german", "european portuguese"]
  intents:
    channel:
      asks:
        - "change to channel {channel}"
        - "(switch|go|flip) to channel {channel}"
        - "(put|turn) on channel {channel}"
        - "tune the (tv|telly) to channel {channel}"
      also:
        - "channel {channel} [please]"
        - "i want to watch channel {channel}"
      other:
        - "(record|block|hide) channel {channel}"
        - "change to (volume|episode) {channel}"
        - "go (up|down) {channel} channels"
        - "add channel {channel} to favourites"
      remarks:
        - "it was on channel {channel}"
        - "what's on channel {channel}"
    mute:
      asks:
        - "mute the tv"
        - "(mute|silence) the (television|telly)"
        - "turn the tv sound off"
        - "(cut|kill) the sound on the tv"
      also:
        - "tv on mute"
        - "i need the tv muted"
      other:
        - "(unmute|move|restart) the tv"
        - "mute the (phone|microphone|doorbell)"
        - "turn the tv sound (up|down)"
        - "cut the power to the tv"
      remarks:
        - "the tv is muted"
        - "who muted the telly"
    input:
      asks:
        - "switch the input to {input}"
        - "(change|set) the (input|source) to {input}"
        - "select the {input} input"
        - "put the tv on the {input} input"
      also:
        - "{input} input"
        - "i'd like the input on {input}"
      other:
        - "switch the input (from|away from) {input}"
        - "(rename|remove) the {input} input"
        - "switch off the {input}"
        - "switch the sound output to {input}"
      remarks:
        - "the input is on {input}"
        - "which input is the {input}"
    subtitles:
      asks:
        - "turn on [{language}] subtitles"
        - "(enable|show|display) [{language}] subtitles"
        - "(switch|put) the [{language}] (subtitles|captions) on"
        - "bring up the [{language}] captions"
      also:
        - "[{language}] subtitles on"
        - "i need [{language}] subtitles"
      other:
        - "turn off [{language}] subtitles"
        - "turn on [{language}] (audio|commentary)"
        - "(download|enlarge|hide) the [{language}] subtitles"
        - "turn on the [{language}] news"
      remarks:
        - "the [{language}] subtitles are on"
        - "does it have [{language}] subtitles"

music_player:
  lists:
    genre: ["jazz", "classic rock", "hip hop", "country", "classical", "soul"]
    playlist: ["workout", "road trip", "dinner party", "chill", "favourites"]
  unlisted:
    genre: ["reggae", "blues", "punk rock", "trip hop"]
    playlist: ["study", "wedding", "birthday party", "school trip"]
  intents:
    play:
      asks:
        - "play some {genre}"
        - "play [me] {genre} music"
        - "(put|stick|throw) on some {genre}"
        - "(stream|spin) some {genre} tracks"
      also:
        - "some {genre} please"
        - "i'd like to hear some {genre}"
      other:
        - "(buy|download|recommend) some {genre}"
        - "play (less|anything but) {genre}"
        - "play a {genre} (quiz|documentary)"
        - "(block|remove) all {genre}"
      remarks:
        - "he plays some {genre}"
        - "{genre} is what we used to play"
    pause:
      asks:
        - "pause"
        - "pause the (music|song|track)"
        - "put the music on pause"
        - "hold the music for a moment"
      also:
        - "music on pause"
        - "i need the music paused"
      other:
        - "(resume|rewind|share) the music"
        - "pause the (download|timer|subscription)"
        - "put the music on (repeat|shuffle)"
        - "pause after this song"
      remarks:
        - "the music paused"
        - "why did the song pause"
    skip:
      asks:
        - "skip this song"
        - "skip (this|the) track"
        - "(go|jump|move) to the next (song|track)"
        - "play the next song"
      also:
        - "next (song|track)"
        - "i want the next song"
      other:
        - "(repeat|like|buy) this song"
        - "skip this (advert|album)"
        - "go to the (previous|first) song"
        - "(delete|queue) the next song"
      remarks:
        - "i always skip this song"
        - "the next song is great"
    add:
      asks:
        - "add this song to my {playlist} playlist"
        - "(save|add) this track to (my|the) {playlist} playlist"
        - "(put|stick) this song (in|on) my {playlist} playlist"
        - "include this one in the {playlist} playlist"
      also:
        - "this song on my {playlist} playlist please"
        - "i want this in my {playlist} playlist"
      other:
        - "(remove|drop) this song from my {playlist} playlist"
        - "add this (album|artist) to my {playlist} playlist"
        - "find this song in my {playlist} playlist"
        - "(shuffle|share) my {playlist} playlist"
      remarks:
        - "this song is on my {playlist} playlist"
        - "who added this song to my {playlist} playlist"
    identify:
      kind: question
      asks:
        - "what song is this"
        - "what (track|tune) is this"
        - "what's this song called"
        - "which song is playing"
      also:
        - "tell me what song this is"
        - "name this song"
      other:
        - "what (album|genre|year) is this"
        - "what song is next"
        - "who wrote this song"
        - "rename this song"
      remarks:
        - "i know what song this is"
        - "this song is called something else"

podcasts_and_audiobooks:
  lists:
    show: ["morning briefing", "history hour", "science weekly", "true crime", "money talk"]
    seconds: {from: 5, to: 90}
    chapter: {from: 1, to: 40}
  unlisted:
    show: ["sports desk", "evening briefing", "comedy hour", "car talk"]
  intents:
    rewind:
      asks:
        - "rewind {seconds} seconds"
        - "(go|skip|jump) back {seconds} seconds"
        - "rewind [it] by {seconds} seconds"
        - "(wind|take) it back {seconds} seconds"
      also:
        - "back {seconds} seconds"
        - "i need to go back {seconds} seconds"
      other:
        - "(go|skip) (forward|ahead) {seconds} seconds"
        - "rewind {seconds} (minutes|chapters)"
        - "rewind to {seconds} seconds"
        - "(clip|trim) the last {seconds} seconds"
      remarks:
        - "it jumped back {seconds} seconds"
        - "that was {seconds} seconds back"
    subscribe:
      asks:
        - "subscribe to {show}"
        - "follow {show}"
        - "subscribe me to the {show} podcast"
        - "add {show} to my subscriptions"
      also:
        - "i want to subscribe to {show}"
        - "a subscription to {show} please"
      other:
        - "unsubscribe from {show}"
        - "(unfollow|rate|share) {show}"
        - "subscribe to the {show} newsletter"
        - "add {show} to my queue"
      remarks:
        - "my sister subscribes to {show}"
        - "am i subscribed to {show}"
    chapter:
      asks:
        - "play chapter {chapter}"
        - "(start|read) chapter {chapter}"
        - "(go|jump|skip) to chapter {chapter}"
        - "take me to chapter {chapter}"
      also:
        - "chapter {chapter} please"
        - "i'd like to hear chapter {chapter}"
      other:
        - "(skip|download|summarise) chapter {chapter}"
        - "play (episode|book) {chapter}"
        - "stop (at|after) chapter {chapter}"
        - "mark chapter {chapter} as played"
      remarks:
        - "we're on chapter {chapter}"
        - "how long is chapter {chapter}"
    new_episode:
      kind: question
      asks:
        - "is there a new episode of {show}"
        - "are there any new episodes of {show}"
        - "has {show} got a new episode"
        - "has a new {show} episode come out"
      also:
        - "check for new episodes of {show}"
        - "tell me if there's a new {show} episode"
      other:
        - "is there a (transcript|video) of {show}"
        - "(play|delete) the new episode of {show}"
        - "how long is the new episode of {show}"
        - "is there a new host on {show}"
      remarks:
        - "there's a new episode of {show}"
        - "i loved the new episode of {show}"

camera:
  lists:
    mode: ["portrait", "night", "panorama", "slow motion", "macro"]
    seconds: {from: 2, to: 30}
  unlisted:
    mode: ["sports", "manual", "stop motion", "night vision"]
  intents:
    photo:
      asks:
        - "take a photo"
        - "(take|snap|shoot) a (picture|pic)"
        - "(capture|grab) a (photo|shot)"
        - "get a picture of this"
      also:
        - "photo please"
        - "i want a picture taken"
      other:
        - "take a (video|note|screenshot)"
        - "(delete|print|send) a photo"
        - "take the photo down"
        - "(crop|frame) the picture"
      remarks:
        - "she took a photo"
        - "that's a lovely picture"
    delayed:
      asks:
        - "take a photo in {seconds} seconds"
        - "(snap|shoot) a picture in {seconds} seconds"
        - "take a (shot|picture) after {seconds} seconds"
        - "wait {seconds} seconds and take a photo"
      also:
        - "photo in {seconds} seconds"
        - "i'd like a picture taken in {seconds} seconds"
      other:
        - "take a photo every {seconds} seconds"
        - "take a photo in {seconds} minutes"
        - "(show|expose) the photo for {seconds} seconds"
        - "take {seconds} photos"
      remarks:
        - "it took a photo after {seconds} seconds"
        - "the picture loaded in {seconds} seconds"
    mode:
      asks:
        - "switch to {mode} mode"
        - "(change|go) to {mode} mode"
        - "(use|select|enable) {mode} mode"
        - "put the camera in {mode} mode"
      also:
        - "{mode} mode"
        - "i need {mode} mode"
      other:
        - "switch (off|out of) {mode} mode"
        - "(exit|reset|explain) {mode} mode"
        - "switch to the {mode} album"
        - "make {mode} mode the default"
      remarks:
        - "it switched to {mode} mode"
        - "is {mode} mode any good"
    focus:
      kind: report
      asks:
        - "the camera won't focus"
        - "the (camera|lens) isn't focusing"
        - "i can't get the camera to focus"
        - "the autofocus has stopped working"
      also:
        - "camera not focusing"
        - "i need help getting it to focus"
      other:
        - "the camera won't (charge|zoom|start)"
        - "the (projector|telescope) won't focus"
        - "the flash has stopped working"
        - "i can't get the card out of the camera"
      remarks:
        - "the camera focuses fine now"
        - "if the camera won't focus i just wipe the lens"

treadmill_and_gym:
  lists:
    speed: {from: 2, to: 15}
    incline: {from: 1, to: 15}
    reps: {from: 2, to: 50}
    exercise: ["squats", "push ups", "lunges", "sit ups", "bicep curls"]
  unlisted:
    exercise: ["burpees", "pull ups", "jump squats", "leg curls"]
  intents:
    speed:
      asks:
        - "set the speed to {speed} miles an hour"
        - "(change|adjust) the (speed|pace) to {speed} miles (an|per) hour"
        - "put the treadmill at {speed} miles an hour"
        - "run the belt at {speed} miles per hour"
      also:
        - "{speed} miles an hour please"
        - "i want the speed at {speed} miles an hour"
      other:
        - "(increase|drop) the speed by {speed} miles an hour"
        - "set the speed to {speed} kilometres an hour"
        - "set the distance to {speed} miles"
        - "set the speed limit to {speed} miles an hour"
      remarks:
        - "the speed was {speed} miles an hour"
        - "is {speed} miles an hour fast"
    incline:
      asks:
        - "raise the incline by {incline} percent"
        - "(increase|lift) the (incline|gradient) by {incline} percent"
        - "put the slope up by {incline} percent"
        - "make it {incline} percent steeper"
      also:
        - "{incline} percent steeper"
        - "i'd like {incline} percent more incline"
      other:
        - "raise the incline to {incline} percent"
        - "(lower|ease) the incline by {incline} percent"
        - "raise the (fan|volume|resistance) by {incline} percent"
        - "raise the incline for {incline} minutes"
      remarks:
        - "the incline went up by {incline} percent"
        - "the hill was {incline} percent steeper"
    log:
      asks:
        - "log {reps} {exercise}"
        - "(record|enter) {reps} {exercise}"
        - "put me down for {reps} {exercise}"
        - "add {reps} {exercise} to my log"
      also:
        - "{reps} {exercise} for the log"
        - "i want {reps} {exercise} recorded"
      other:
        - "(demonstrate|schedule|undo) {reps} {exercise}"
        - "log {reps} (minutes|sets) of {exercise}"
        - "take {reps} {exercise} off my log"
        - "set a goal of {reps} {exercise}"
      remarks:
        - "he logged {reps} {exercise}"
        - "{reps} {exercise} is a lot"
    stop:
      asks:
        - "stop the treadmill"
        - "(stop|halt) the (belt|running machine)"
        - "bring the treadmill to a stop"
        - "make the belt stop"
      also:
        - "treadmill stop"
        - "i need the treadmill stopped"
      other:
        - "(start|fold|slow) the treadmill"
        - "stop the (music|fan|stopwatch)"
        - "(tighten|oil) the belt"
        - "stop the treadmill (beeping|in five minutes)"
      remarks:
        - "the treadmill stopped"
        - "how do you stop the treadmill"
    calories:
      kind: question
      asks:
        - "how many calories have i burned"
        - "how many calories did i burn"
        - "what's my calorie burn [so far]"
        - "how many calories have i (used|worked off)"
      also:
        - "tell me how many calories i've burned"
        - "calories burned so far"
      other:
        - "how many calories have i eaten"
        - "how many (miles|steps) have i done"
        - "how many calories should i burn"
        - "reset the calories burned"
      remarks:
        - "i've burned a lot of calories"
        - "running burns calories"

video_game:
  lists:
    weapon: ["sword", "longbow", "battle axe", "shield", "fire staff"]
    slot: {from: 1, to: 10}
    friend: ["alex", "priya", "big tom", "jordan", "mei"]
    place: ["castle", "harbour", "dark forest", "village", "crystal cave"]
  unlisted:
    weapon: ["dagger", "spear", "ice staff", "broken sword"]
    friend: ["carlos", "hannah", "little tom", "alex junior"]
    place: ["desert", "tower", "pine forest", "castle ruins"]
  intents:
    equip:
      asks:
        - "equip the {weapon}"
        - "(wield|draw) (the|my) {weapon}"
        - "switch to (the|my) {weapon}"
        - "(take|pull) out my {weapon}"
      also:
        - "{weapon} out"
        - "i want the {weapon} equipped"
      other:
        - "(drop|sell|repair|unequip) the {weapon}"
        - "put away my {weapon}"
        - "equip my companion with the {weapon}"
        - "(upgrade|enchant) my {weapon}"
      remarks:
        - "the {weapon} is equipped"
        - "can wizards equip the {weapon}"
    save:
      asks:
        - "save the game in slot {slot}"
        - "save [my game] to slot {slot}"
        - "(save|store) my progress in slot {slot}"
        - "make a save in slot {slot}"
      also:
        - "slot {slot} save please"
        - "i need the game saved in slot {slot}"
      other:
        - "(load|delete|rename) the game in slot {slot}"
        - "save the (screenshot|outfit) in slot {slot}"
        - "copy the save from slot {slot}"
        - "(clear|lock) slot {slot}"
      remarks:
        - "the game was saved in slot {slot}"
        - "is there a save in slot {slot}"
    invite:
      asks:
        - "invite {friend} to the party"
        - "invite {friend} (to|into) my (party|squad)"
        - "send {friend} a party invite"
        - "ask {friend} to join the party"
      also:
        - "party invite for {friend}"
        - "i'd like {friend} invited to the party"
      other:
        - "(kick|ban) {friend} from the party"
        - "invite {friend} to (trade|a duel)"
        - "(accept|decline) the party invite from {friend}"
        - "make {friend} the party leader"
      remarks:
        - "{friend} invited me to the party"
        - "has {friend} been invited to the party"
    travel:
      asks:
        - "travel to the {place}"
        - "(teleport|warp|go) to the {place}"
        - "take me to the {place}"
        - "head over to the {place}"
      also:
        - "to the {place}"
        - "i want to go to the {place}"
      other:
        - "(attack|leave|mark) the {place}"
        - "travel (past|away from) the {place}"
        - "send (troops|supplies) to the {place}"
        - "show the way to the {place}"
      remarks:
        - "we travelled to the {place}"
        - "how far is it to the {place}"

board_game_scorekeeper:
  lists:
    player: ["anna", "ben", "grandma", "red team", "uncle joe"]
    points: {from: 2, to: 100}
  unlisted:
    player: ["chloe", "grandpa", "blue team", "uncle sam"]
  intents:
    award:
      asks:
        - "give {player} {points} points"
        - "(award|give) {points} points to {player}"
        - "add {points} points to {player}'s score"
        - "put {player} down for {points} more points"
      also:
        - "{points} points (to|for) {player}"
        - "plus {points} for {player}"
      other:
        - "give {player} {points} (cards|seconds|coins)"
        - "set {player} to {points} points"
        - "give everyone but {player} {points} points"
        - "multiply {player}'s score by {points}"
      remarks:
        - "{player} has {points} points"
        - "who gave {player} {points} points"
    deduct:
      asks:
        - "take {points} points from {player}"
        - "(deduct|subtract|remove) {points} points from {player}"
        - "(knock|take) {points} points off {player}'s score"
        - "(dock|penalise) {player} {points} points"
      also:
        - "minus {points} for {player}"
        - "i want {points} points taken off {player}"
      other:
        - "take {points} (cards|tokens) from {player}"
        - "take {player} down to {points} points"
        - "take {points} seconds off {player}'s clock"
        - "cap {player} at {points} points"
      remarks:
        - "{player} is {points} points behind"
        - "why did you take {points} points from {player}"
    round:
      asks:
        - "start a new round"
        - "(begin|open) (a new|the next) round"
        - "(move|go) on to the next round"
        - "kick off another round"
      also:
        - "(new|next) round"
        - "time for a new round"
      other:
        - "start a new (game|timer|tournament)"
        - "(skip|cancel) the next round"
        - "(replay|undo) the last round"
        - "go back a round"
      remarks:
        - "a new round has started"
        - "is this a new round"
    leader:
      kind: question
      asks:
        - "who is winning"
        - "who's (leading|in the lead|ahead)"
        - "who has the (most points|highest score)"
        - "which player is on top"
      also:
        - "tell me who's winning"
        - "current leader please"
      other:
        - "who is (losing|dealing|next)"
        - "who won last time"
        - "who has the (fewest points|most cards)"
        - "what's the winning score"
      remarks:
        - "i know who is winning"
        - "it doesn't matter who's ahead"

e_reader:
  lists:
    page: {from: 1, to: 500}
    book: ["the mystery novel", "my cookbook", "the travel guide", "the biography", "my poetry book"]
    word: ["ephemeral", "laconic", "quay", "status quo", "ad hoc"]
  unlisted:
    book: ["the atlas", "the romance novel", "the bird guide", "my history book"]
    word: ["zenith", "verdant", "quid pro quo", "post hoc"]
  intents:
    page:
      asks:
        - "go to page {page}"
        - "(turn|jump|flip) to page {page}"
        - "(open|show) page {page}"
        - "take me to page {page}"
      also:
        - "page {page}"
        - "i'd like page {page}"
      other:
        - "(bookmark|print|translate) page {page}"
        - "go to (chapter|footnote|line) {page}"
        - "go (back|forward) {page} pages"
        - "read up to page {page}"
      remarks:
        - "i got to page {page}"
        - "what happens on page {page}"
    open:
      asks:
        - "open {book}"
        - "(load|display) {book}"
        - "(bring|pull) up {book}"
        - "put {book} on the screen"
      also:
        - "i want to read {book}"
        - "{book} please"
      other:
        - "(close|return|lend|archive) {book}"
        - "open the reviews of {book}"
        - "put {book} on my wish list"
        - "(buy|rate) {book}"
      remarks:
        - "i opened {book} last night"
        - "is {book} still open"
    bigger:
      asks:
        - "make the text bigger"
        - "make the (font|print|letters) larger"
        - "(enlarge|magnify) the text"
        - "(increase|raise) the font size"
      also:
        - "bigger text"
        - "i need the print larger"
      other:
        - "make the text (smaller|bolder|darker)"
        - "make the (margins|pictures) bigger"
        - "(highlight|copy) the text"
        - "increase the line spacing"
      remarks:
        - "the text is bigger now"
        - "who made the font larger"
    define:
      kind: question
      asks:
        - "what does {word} mean"
        - "what's the (meaning|definition) of {word}"
        - "what is meant by {word}"
        - "how is {word} defined"
      also:
        - "define {word}"
        - "tell me what {word} means"
      other:
        - "how do you (spell|pronounce) {word}"
        - "what does {word} rhyme with"
        - "(underline|find) {word}"
        - "where does {word} come from"
      remarks:
        - "i know what {word} means"
        - "{word} means something different here"

recipes:
  lists:
    dish: ["lasagne", "pancakes", "chicken curry", "banana bread", "tomato soup"]
    people: {from: 2, to: 12}
    ingredient: ["flour", "butter", "brown sugar", "olive oil", "milk"]
  unlisted:
    dish: ["risotto", "waffles", "lamb curry", "garlic bread"]
    ingredient: ["salt", "honey", "icing sugar", "coconut milk"]
  intents:
    find:
      asks:
        - "find a recipe for {dish}"
        - "(get|show) me a recipe for {dish}"
        - "(find|fetch) a {dish} recipe"
        - "look up how to make {dish}"
      also:
        - "recipe for {dish}"
        - "i need a {dish} recipe"
      other:
        - "(delete|print|share) the recipe for {dish}"
        - "find a (wine|restaurant) for {dish}"
        - "(order|reheat) some {dish}"
        - "look up the calories in {dish}"
      remarks:
        - "i found a recipe for {dish}"
        - "my {dish} recipe is a secret"
    scale:
      asks:
        - "scale the recipe for {people} people"
        - "(adjust|resize) the recipe for {people} people"
        - "change the recipe to {people} (servings|portions)"
        - "make it serve {people}"
      also:
        - "quantities for {people} people please"
        - "i need it to serve {people}"
      other:
        - "(send|email) the recipe to {people} people"
        - "scale the recipe by {people}"
        - "set the table for {people} people"
        - "add {people} more servings"
      remarks:
        - "the recipe serves {people} people"
        - "is that enough for {people} people"
    next:
      asks:
        - "read the next step"
        - "(give|tell) me the next (step|instruction)"
        - "(go|move) [on] to the next step"
        - "continue to the following step"
      also:
        - "next step"
        - "i'm ready for the next step"
      other:
        - "read the (previous|first) step"
        - "(skip|edit) the next step"
        - "read the next (recipe|review)"
        - "repeat this step"
      remarks:
        - "the next step is tricky"
        - "i've already read the next step"
    quantity:
      kind: question
      asks:
        - "how much {ingredient} do i need"
        - "how much {ingredient} (goes in|does it take)"
        - "what (amount|quantity) of {ingredient} do i need"
        - "how much {ingredient} does the recipe call for"
      also:
        - "tell me how much {ingredient} i need"
        - "amount of {ingredient} please"
      other:
        - "how much {ingredient} do i have"
        - "how much does {ingredient} cost"
        - "(when|why) do i need the {ingredient}"
        - "(halve|weigh) the {ingredient}"
      remarks:
        - "i know how much {ingredient} i need"
        - "that's too much {ingredient}"

to_do_lists:
  lists:
    task: ["pay the rent", "call the dentist", "buy stamps", "wash the car", "book flights"]
    list: ["work", "home", "weekend", "personal", "urgent"]
  unlisted:
    task: ["pay the plumber", "call the bank", "mow the lawn", "buy milk"]
    list: ["school", "holiday", "next weekend", "home repairs"]
  intents:
    add:
      asks:
        - "add {task} to my {list} list"
        - "(put|write) {task} on (my|the) {list} list"
        - "add {task} to the {list} (tasks|to do list)"
        - "(jot|note) down {task} on my {list} list"
      also:
        - "{task} on my {list} list please"
        - "i need {task} added to my {list} list"
      other:
        - "(remove|delete) {task} from my {list} list"
        - "(find|highlight) {task} on my {list} list"
        - "add {task} to my {list} calendar"
        - "move {task} to the top of my {list} list"
      remarks:
        - "{task} is on my {list} list"
        - "did i add {task} to my {list} list"
    complete:
      asks:
        - "mark {task} as done"
        - "mark {task} [as] (complete|finished)"
        - "(tick|check|cross) off {task}"
        - "tick {task} off the list"
      also:
        - "i want {task} marked as done"
        - "a tick for {task} please"
      other:
        - "mark {task} as (important|not done|overdue)"
        - "(untick|postpone|rename) {task}"
        - "put off {task}"
        - "mark everything except {task} as done"
      remarks:
        - "{task} was marked as done"
        - "who ticked off {task}"
    clear:
      asks:
        - "clear my {list} list"
        - "(empty|wipe) (my|the) {list} list"
        - "clear out the {list} list"
        - "(remove|erase) everything from my {list} list"
      also:
        - "i want my {list} list cleared"
        - "my {list} list needs emptying"
      other:
        - "(share|sort|print) my {list} list"
        - "clear my {list} (calendar|inbox)"
        - "clear the finished items from my {list} list"
        - "remove the last thing from my {list} list"
      remarks:
        - "my {list} list is clear"
        - "who cleared my {list} list"
    contents:
      kind: question
      asks:
        - "what's on my {list} list"
        - "what is on the {list} to do list"
        - "what (tasks|items) are on my {list} list"
        - "what have i got on my {list} list"
      also:
        - "(read|show) me my {list} list"
        - "tell me what's on my {list} list"
      other:
        - "what's on my {list} calendar"
        - "who can see my {list} list"
        - "what was deleted from my {list} list"
        - "(hide|copy) what's on my {list} list"
      remarks:
        - "there's a lot on my {list} list"
        - "i know what's on my {list} list"

alarms_and_timers:
  lists:
    hour: {from: 1, to: 12}
    half: ["in the morning", "in the afternoon", "in the evening", "at night"]
    minutes: {from: 2, to: 90}
    label: ["pasta", "egg", "laundry", "tea", "homework"]
  unlisted:
    half: ["on monday", "next week", "in the spring", "at work"]
    label: ["pizza", "nap", "green tea", "egg white"]
  intents:
    alarm:
      asks:
        - "set an alarm for {hour} {half}"
        - "(create|make|schedule) an alarm for {hour} [o'clock] {half}"
        - "put an alarm on for {hour} {half}"
        - "wake me [up] at {hour} {half}"
      also:
        - "alarm for {hour} {half}"
        - "i need an alarm at {hour} {half}"
      other:
        - "(delete|skip|disable) the alarm for {hour} {half}"
        - "set a meeting for {hour} {half}"
        - "set the clock to {hour} {half}"
        - "wake the kids at {hour} {half}"
      remarks:
        - "my alarm went off at {hour} {half}"
        - "is there an alarm for {hour} {half}"
    timer:
      asks:
        - "set a [{label}] timer for {minutes} minutes"
        - "(start|create) a [{label}] timer for {minutes} minutes"
        - "(set|start) a {minutes} minute [{label}] timer"
        - "put a [{label}] timer on for {minutes} minutes"
      also:
        - "[{label}] timer {minutes} minutes"
        - "i need a {minutes} minute [{label}] timer"
      other:
        - "set a [{label}] timer for {minutes} (seconds|hours)"
        - "(extend|shorten) the [{label}] timer by {minutes} minutes"
        - "pause the [{label}] timer for {minutes} minutes"
        - "add {minutes} minutes to the [{label}] timer"
      remarks:
        - "the [{label}] timer was set for {minutes} minutes"
        - "there are {minutes} minutes on the [{label}] timer"
    cancel:
      asks:
        - "cancel the {label} timer"
        - "(delete|remove|scrap) (the|my) {label} timer"
        - "cancel the timer for the {label}"
        - "get rid of the {label} timer"
      also:
        - "i want the {label} timer cancelled"
        - "no more {label} timer"
      other:
        - "(restart|pause|rename) the {label} timer"
        - "cancel the {label} (order|reminder)"
        - "cancel all but the {label} timer"
        - "(show|resume) the {label} timer"
      remarks:
        - "i cancelled the {label} timer"
        - "who deleted the {label} timer"
    snooze:
      asks:
        - "snooze"
        - "snooze (the|my) alarm"
        - "(hit|press) snooze"
        - "put the alarm on snooze"
      also:
        - "alarm on snooze please"
        - "i'd like the alarm snoozed"
      other:
        - "(disable|lengthen) snooze"
        - "snooze (my email|notifications)"
        - "(dismiss|test) the alarm"
        - "put the alarm on vibrate"
      remarks:
        - "i snoozed the alarm twice"
        - "how long is the snooze"
    left:
      kind: question
      asks:
        - "how long is left on the {label} timer"
        - "how much time is left on (the|my) {label} timer"
        - "how long has the {label} timer got to go"
        - "when will the {label} timer go off"
      also:
        - "tell me the time left on the {label} timer"
        - "time remaining on the {label} timer"
      other:
        - "how long has the {label} timer been running"
        - "how loud is the {label} timer"
        - "who started the {label} timer"
        - "double the time left on the {label} timer"
      remarks:
        - "there's not long left on the {label} timer"
        - "the {label} timer is about to go off"
