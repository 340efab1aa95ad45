# Model-written voice-command domains (apps), used to seed generated training data.

smart_watch:
  lists:
    sport: ["run", "swim", "bike ride", "walk"]
    goal: {"from": 5, "to": 90}
  unlisted:
    sport: ["trail run", "indoor bike ride", "walk interval", "row"]
  intents:
    track:
      asks:
        - "track my {sport}"
        - "record my {sport}"
        - "track my whole {sport}"
        - "start tracking my {sport}"
      also:
        - "{sport} tracking on"
        - "i want my {sport} tracked"
        - "can i have my {sport} recorded"
        - "i'd like my {sport} tracked"
      other:
        - "delete my {sport}"
        - "share my {sport}"
        - "end my {sport}"
        - "track my sleep"
        - "track my friend's {sport}"
        - "pause my {sport}"
      remarks:
        - "it tracked my {sport}"
        - "did you track my {sport}"
    goal:
      asks:
        - "set my goal to {goal} minutes"
        - "change my goal to {goal} minutes"
        - "set my target to {goal} minutes"
        - "put my goal back to {goal} minutes"
      also:
        - "goal {goal} minutes"
        - "make my goal {goal} minutes"
        - "i want my goal at {goal} minutes"
        - "can i have a goal of {goal} minutes"
      other:
        - "set my timer to {goal} minutes"
        - "set my goal to {goal} miles"
        - "raise my goal by {goal} minutes"
        - "cut my goal by {goal} minutes"
        - "set my sleep goal to {goal} minutes"
        - "set my goal reminder to {goal} minutes"
      remarks:
        - "my goal is {goal} minutes"
        - "i beat my goal by {goal} minutes"
    lock:
      asks:
        - "lock the screen"
        - "lock the display"
        - "lock the screen back up"
        - "lock my screen"
      also:
        - "screen lock on"
        - "i want the screen locked"
        - "can i have the screen locked"
        - "i need the display locked"
      other:
        - "unlock the screen"
        - "dim the screen"
        - "wake the screen"
        - "lock the car"
        - "lock the screen brightness"
        - "lock the phone screen"
      remarks:
        - "the screen is locked"
        - "why did the screen lock"
    pulse:
      kind: question
      asks:
        - "what is my pulse"
        - "what is my heart rate"
        - "what's my pulse right now"
        - "how fast is my heart beating"
      also:
        - "tell me my pulse"
        - "check my pulse"
        - "pulse reading"
        - "i'd like to know my pulse"
      other:
        - "what is my pace"
        - "what is my resting pulse"
        - "what was my pulse yesterday"
        - "what is my pulse limit"
        - "share my pulse"
        - "hide my pulse"
      remarks:
        - "my pulse is fine"
        - "the doctor took my pulse"

walking_directions:
  lists:
    place: ["station", "museum", "town hall", "market"]
  unlisted:
    place: ["bus station", "flea market", "museum cafe", "harbour"]
  intents:
    guide:
      asks:
        - "guide me to the {place}"
        - "direct me to the {place}"
        - "guide me over to the {place}"
        - "walk me back to the {place}"
      also:
        - "directions to the {place}"
        - "i need directions to the {place}"
        - "can i have a route to the {place}"
        - "i want to walk to the {place}"
      other:
        - "guide me from the {place}"
        - "guide me around the {place}"
        - "guide me past the {place}"
        - "guide him to the {place}"
        - "guide me to the {place} website"
        - "connect me to the {place}"
      remarks:
        - "i walked to the {place}"
        - "she guided me to the {place}"
    stairs:
      asks:
        - "avoid stairs"
        - "skip the stairs"
        - "avoid all stairs"
        - "avoid steps"
      also:
        - "no stairs"
        - "make it step free"
        - "i need a route without stairs"
        - "can i have a way with no stairs"
      other:
        - "allow stairs"
        - "count the stairs"
        - "prefer stairs"
        - "avoid hills"
        - "avoid outdoor stairs"
        - "avoid lifts"
      remarks:
        - "this route avoids stairs"
        - "there were no stairs"
    voice_off:
      asks:
        - "turn off the voice"
        - "switch off the voice"
        - "turn off the speech"
        - "turn the voice back off"
      also:
        - "voice off"
        - "i want the voice off"
        - "can i have the voice off"
        - "i'd like the voice muted"
      other:
        - "turn on the voice"
        - "turn down the voice"
        - "turn up the voice"
        - "turn off the compass"
        - "turn off the voice search"
        - "change the voice"
      remarks:
        - "the voice is off"
        - "who turned off the voice"
    distance:
      kind: question
      asks:
        - "how far is the {place}"
        - "how far away is the {place}"
        - "how far is the {place} from here"
        - "what's the distance to the {place}"
      also:
        - "tell me how far the {place} is"
        - "distance to the {place}"
        - "i need the distance to the {place}"
        - "check the distance to the {place}"
      other:
        - "how old is the {place}"
        - "how busy is the {place}"
        - "how far is the {place} from home"
        - "how far is the {place} car park"
        - "how big is the {place}"
        - "save the {place}"
      remarks:
        - "the {place} isn't far"
        - "the {place} is a mile away"

photo_editor:
  lists:
    effect: ["sepia", "vintage", "soft focus", "grain"]
    degrees: {"from": 2, "to": 180}
  unlisted:
    effect: ["warm sepia", "heavy grain", "vintage film", "neon"]
  intents:
    effect:
      asks:
        - "apply the {effect} effect"
        - "add the {effect} effect"
        - "apply the {effect} filter"
        - "apply the {effect} effect here"
      also:
        - "{effect} effect on"
        - "make it {effect}"
        - "i want the {effect} effect [on]"
        - "can i have the {effect} effect"
      other:
        - "remove the {effect} effect"
        - "weaken the {effect} effect"
        - "rename the {effect} effect"
        - "buy the {effect} effect"
        - "apply the {effect} frame"
        - "take the {effect} effect off"
      remarks:
        - "the {effect} effect is applied"
        - "the {effect} effect looks odd"
    rotate:
      asks:
        - "rotate the photo {degrees} degrees"
        - "turn the photo {degrees} degrees"
        - "rotate the picture {degrees} degrees"
        - "rotate the whole photo by {degrees} degrees"
      also:
        - "photo round {degrees} degrees"
        - "i want the photo rotated {degrees} degrees"
        - "can i have it turned {degrees} degrees"
        - "i need a {degrees} degree rotation"
      other:
        - "skew the photo {degrees} degrees"
        - "rotate the text {degrees} degrees"
        - "rotate the photo {degrees} times"
        - "rotate the photo caption {degrees} degrees"
        - "rotate the next photo {degrees} degrees"
        - "rotate the hue {degrees} degrees"
      remarks:
        - "the photo is rotated {degrees} degrees"
        - "it's off by {degrees} degrees"
    brighten:
      asks:
        - "brighten the photo"
        - "lighten the photo"
        - "brighten the picture"
        - "brighten up the whole photo"
      also:
        - "brighter"
        - "make it brighter"
        - "i want the photo lighter"
        - "can i have it brighter"
      other:
        - "darken the photo"
        - "sharpen the photo"
        - "straighten the photo"
        - "brighten the screen"
        - "brighten the photo border"
        - "brighten the previous photo"
      remarks:
        - "the photo is bright enough"
        - "you brightened the photo"
    undo:
      asks:
        - "undo that"
        - "reverse that"
        - "undo that edit"
        - "take that back"
      also:
        - "i want that undone"
        - "can i have that undone"
        - "i need to undo that"
        - "undo please"
      other:
        - "redo that"
        - "repeat that"
        - "save that"
        - "undo everything"
        - "copy that"
        - "undo that upload"
      remarks:
        - "i undid that"
        - "can that be undone"

word_processor:
  lists:
    style: ["bold", "italic", "underlined", "small caps"]
    size: {"from": 6, "to": 72}
  unlisted:
    style: ["extra bold", "double underlined", "italic red", "shaded"]
  intents:
    style:
      asks:
        - "make this {style}"
        - "set this {style}"
        - "make all this {style}"
        - "make the selection {style}"
      also:
        - "{style}"
        - "i want this {style}"
        - "can i have this {style}"
        - "i'd like it {style}"
      other:
        - "make this not {style}"
        - "make this less {style}"
        - "make the footer {style}"
        - "find the {style} text"
        - "make this link {style}"
        - "delete the {style} text"
      remarks:
        - "this is {style}"
        - "why is this {style}"
    size:
      asks:
        - "set the font size to {size}"
        - "change the font size to {size}"
        - "set the text size to {size}"
        - "put the font size back to {size}"
      also:
        - "font size {size}"
        - "make it size {size}"
        - "i want the font at {size}"
        - "can i have {size} point text"
      other:
        - "set the margin size to {size}"
        - "set the zoom to {size}"
        - "increase the font size by {size}"
        - "reduce the font size by {size}"
        - "set the footnote font size to {size}"
        - "set the font weight to {size}"
      remarks:
        - "the font size is {size}"
        - "is the font size set to {size}"
    indent:
      asks:
        - "indent the paragraph"
        - "indent this paragraph"
        - "indent the whole paragraph"
        - "move the paragraph in"
      also:
        - "paragraph indent"
        - "i want the paragraph indented"
        - "can i have the paragraph indented"
        - "i need an indent on the paragraph"
      other:
        - "unindent the paragraph"
        - "outdent the paragraph"
        - "move the paragraph out"
        - "centre the paragraph"
        - "indent the table"
        - "indent the last paragraph"
      remarks:
        - "the paragraph is indented"
        - "who indented the paragraph"
    words:
      kind: question
      asks:
        - "how many words are there"
        - "how many words are here"
        - "how many words are there in all"
        - "what's the word count"
      also:
        - "count the words"
        - "word count"
        - "i need the word count"
        - "can i have the word count"
      other:
        - "how many pages are there"
        - "how many misspelled words are there"
        - "how many words were cut"
        - "what's the word limit"
        - "hide the word count"
        - "translate the words"
      remarks:
        - "there are too many words"
        - "i counted the words"

spreadsheet:
  lists:
    column: ["price", "date", "quantity", "customer name"]
    row: {"from": 1, "to": 200}
  unlisted:
    column: ["unit price", "due date", "quantity sold", "region"]
  intents:
    hide:
      asks:
        - "hide the {column} column"
        - "conceal the {column} column"
        - "hide the whole {column} column"
        - "hide the {column} column away"
      also:
        - "{column} column hidden"
        - "i want the {column} column hidden"
        - "can i have the {column} column hidden"
        - "make the {column} column invisible"
      other:
        - "unhide the {column} column"
        - "delete the {column} column"
        - "widen the {column} column"
        - "hide the {column} chart"
        - "hide the {column} column heading"
        - "copy the {column} column"
      remarks:
        - "the {column} column is hidden"
        - "who hid the {column} column"
    sort:
      asks:
        - "sort the table by {column}"
        - "order the table by {column}"
        - "sort the sheet by {column}"
        - "sort the whole table by {column}"
      also:
        - "table in {column} order"
        - "i want it sorted by {column}"
        - "can i have it ordered by {column}"
        - "i'd like the table sorted by {column}"
      other:
        - "filter the table by {column}"
        - "group the table by {column}"
        - "colour the table by {column}"
        - "sort the chart by {column}"
        - "sort the pivot table by {column}"
        - "split the table by {column}"
      remarks:
        - "the table is sorted by {column}"
        - "is it sorted by {column}"
    insert:
      asks:
        - "insert a row above row {row}"
        - "add a row above row {row}"
        - "insert a line above row {row}"
        - "insert a row right above row {row}"
      also:
        - "new row above row {row}"
        - "i need a row above row {row}"
        - "can i have a row above row {row}"
        - "i want a new row before row {row}"
      other:
        - "insert a row below row {row}"
        - "delete a row above row {row}"
        - "insert a chart above row {row}"
        - "insert a total row above row {row}"
        - "freeze a row above row {row}"
        - "insert a comment above row {row}"
      remarks:
        - "there's a row above row {row}"
        - "i added a row above row {row}"
    freeze:
      asks:
        - "freeze the header"
        - "pin the header"
        - "freeze the headings"
        - "freeze the whole header"
      also:
        - "header frozen"
        - "i want the header frozen"
        - "can i have the header pinned"
        - "make the header stay put"
      other:
        - "unfreeze the header"
        - "unpin the header"
        - "merge the header"
        - "freeze the footer"
        - "freeze the side header"
        - "print the header"
      remarks:
        - "the header is frozen"
        - "did you freeze the header"

web_browser:
  lists:
    site: ["news", "weather", "bank", "library"]
  unlisted:
    site: ["local news", "food bank", "library archive", "council"]
  intents:
    open_site:
      asks:
        - "open the {site} site"
        - "load the {site} site"
        - "open the {site} website"
        - "open up the {site} site"
      also:
        - "{site} site"
        - "i want the {site} site open"
        - "can i have the {site} site"
        - "i'd like to see the {site} site"
      other:
        - "close the {site} site"
        - "block the {site} site"
        - "share the {site} site"
        - "open the {site} app"
        - "open the {site} site settings"
        - "report the {site} site"
      remarks:
        - "the {site} site is open"
        - "i opened the {site} site earlier"
    scroll:
      asks:
        - "scroll down"
        - "move down"
        - "scroll on down"
        - "scroll the page down"
      also:
        - "further down"
        - "i want to go further down"
        - "can i have it scrolled down"
        - "i need it further down"
      other:
        - "scroll up"
        - "scroll left"
        - "scroll right"
        - "shut down"
        - "scroll the sidebar down"
        - "slow down"
      remarks:
        - "i scrolled down"
        - "it scrolls down by itself"
    bookmark:
      asks:
        - "bookmark this page"
        - "favourite this page"
        - "bookmark this webpage"
        - "bookmark this page here"
      also:
        - "bookmark for this page"
        - "i want this page bookmarked"
        - "can i have this page bookmarked"
        - "i need a bookmark on this page"
      other:
        - "unbookmark this page"
        - "print this page"
        - "reload this page"
        - "bookmark this image"
        - "bookmark the previous page"
        - "translate this page"
      remarks:
        - "this page is bookmarked"
        - "did i bookmark this page"
    sign_out:
      asks:
        - "sign out"
        - "log out"
        - "sign me [back] out"
        - "sign out here"
      also:
        - "i want to sign out"
        - "i need to be logged out"
        - "can i have myself signed out"
        - "i'd like to log out"
      other:
        - "sign in"
        - "sign up"
        - "log in"
        - "zoom out"
        - "check out"
        - "sign everyone out"
      remarks:
        - "i'm signed out"
        - "it logged me out"

social_media:
  lists:
    person: ["maria", "tom", "aunt jo", "the bakery"]
  unlisted:
    person: ["maria lopez", "little tom", "the old bakery", "priya"]
  intents:
    follow:
      asks:
        - "follow {person}"
        - "subscribe to {person}"
        - "follow {person} on here"
        - "start following {person}"
      also:
        - "i want to follow {person}"
        - "i'd like to follow {person}"
        - "a follow for {person}"
        - "can i have {person} in my feed"
      other:
        - "unfollow {person}"
        - "block {person}"
        - "message {person}"
        - "tag {person}"
        - "follow the friends of {person}"
        - "unsubscribe from {person}"
      remarks:
        - "i follow {person}"
        - "does she follow {person}"
    like:
      asks:
        - "like this post"
        - "heart this post"
        - "like this post here"
        - "give this post a like"
      also:
        - "thumbs up for this post"
        - "i want this post liked"
        - "can i have a like on this post"
        - "i'd like to like this post"
      other:
        - "unlike this post"
        - "dislike this post"
        - "share this post"
        - "like this comment"
        - "like the next post"
        - "report this post"
      remarks:
        - "everyone liked this post"
        - "who liked this post"
    private:
      asks:
        - "make my profile private"
        - "set my profile to private"
        - "make my account private"
        - "make my whole profile private"
      also:
        - "profile private"
        - "i want my profile private"
        - "can i have my account private"
        - "i need a private profile"
      other:
        - "make my profile public"
        - "make my album private"
        - "make my profile photo private"
        - "make my business profile private"
        - "make my story private"
        - "delete my private profile"
      remarks:
        - "my profile is private"
        - "is my profile private"
    hacked:
      kind: report
      asks:
        - "my account was hacked"
        - "my account was compromised"
        - "my profile was hacked"
        - "someone broke into my account"
      also:
        - "account hacked"
        - "help my account got hacked"
        - "i need help with a hacked account"
        - "hacked account here"
      other:
        - "my account was suspended"
        - "my account was renamed"
        - "my account was deleted"
        - "my bank account was hacked"
        - "my laptop was hacked"
        - "my account is slow"
      remarks:
        - "my account wasn't hacked after all"
        - "my account could be hacked one day"

chess:
  lists:
    piece: ["knight", "bishop", "rook", "queen"]
    level: {"from": 1, "to": 20}
  unlisted:
    piece: ["other knight", "dark bishop", "queen's pawn", "king"]
  intents:
    take:
      asks:
        - "take the {piece}"
        - "capture the {piece}"
        - "take that {piece}"
        - "take the {piece} there"
      also:
        - "takes {piece}"
        - "i want to take the {piece}"
        - "i'd like the {piece} captured"
        - "i need to capture the {piece}"
      other:
        - "protect the {piece}"
        - "attack the {piece}"
        - "pin the {piece}"
        - "move the {piece}"
        - "take back the {piece} move"
        - "highlight the {piece}"
      remarks:
        - "he took the {piece}"
        - "is it safe to take the {piece}"
    castle:
      asks:
        - "castle kingside"
        - "castle short"
        - "castle over on the kingside"
        - "castle on the king's side"
      also:
        - "kingside castle"
        - "short castling"
        - "i want to castle kingside"
        - "i'd like to castle short"
      other:
        - "castle queenside"
        - "castle long"
        - "attack kingside"
        - "defend kingside"
        - "undo the kingside castle"
        - "explain kingside castling"
      remarks:
        - "she castled kingside"
        - "is it legal to castle kingside"
    level:
      asks:
        - "set the level to {level}"
        - "change the level to {level}"
        - "set the difficulty to {level}"
        - "put the level back to {level}"
      also:
        - "level {level}"
        - "make it level {level}"
        - "i want the level at {level}"
        - "can i have level {level}"
      other:
        - "set the clock to {level}"
        - "set the sound level to {level}"
        - "raise the level by {level}"
        - "drop the level by {level}"
        - "set the puzzle level to {level}"
        - "set the increment to {level}"
      remarks:
        - "i lost at level {level}"
        - "the level is set to {level}"
    draw:
      asks:
        - "offer a draw"
        - "propose a draw"
        - "offer them a draw"
        - "offer up a draw"
      also:
        - "draw offer"
        - "i'd like to offer a draw"
        - "i want to propose a draw"
        - "can i have a draw"
      other:
        - "accept a draw"
        - "decline a draw"
        - "claim a draw"
        - "offer a rematch"
        - "offer a takeback"
        - "withdraw the draw offer"
      remarks:
        - "he offered a draw"
        - "that was a draw"

language_tutor:
  lists:
    language: ["spanish", "french", "german", "portuguese"]
    lesson: {"from": 1, "to": 50}
  unlisted:
    language: ["brazilian portuguese", "swiss german", "french slang", "korean"]
  intents:
    practise:
      asks:
        - "practise {language}"
        - "study {language}"
        - "practise some {language}"
        - "brush up on {language}"
      also:
        - "{language} practice"
        - "i want to practise {language}"
        - "can i have some {language} practice"
        - "i'd like to study {language}"
      other:
        - "drop {language}"
        - "uninstall {language}"
        - "hide {language}"
        - "reset {language}"
        - "download {language}"
        - "translate into {language}"
      remarks:
        - "i practised {language}"
        - "{language} is hard"
    lesson:
      asks:
        - "start lesson {lesson}"
        - "begin lesson {lesson}"
        - "start up lesson {lesson}"
        - "start class {lesson}"
      also:
        - "lesson {lesson}"
        - "make it lesson {lesson}"
        - "i want lesson {lesson}"
        - "can i have lesson {lesson}"
      other:
        - "skip lesson {lesson}"
        - "end lesson {lesson}"
        - "rate lesson {lesson}"
        - "start quiz {lesson}"
        - "start bonus lesson {lesson}"
        - "start the lesson {lesson} exam"
      remarks:
        - "i started lesson {lesson}"
        - "lesson {lesson} was easy"
    slower:
      asks:
        - "slow down"
        - "slow it [back] down"
        - "slow right down"
        - "speak slower"
      also:
        - "slower"
        - "make it slower"
        - "i need it slower"
        - "can i have it slower"
      other:
        - "speed up"
        - "speak faster"
        - "speak louder"
        - "write it down"
        - "turn it down"
        - "slow the timer down"
      remarks:
        - "you slowed down"
        - "that was slow enough"
    subtitles:
      asks:
        - "show the subtitles"
        - "display the subtitles"
        - "show the captions"
        - "turn the subtitles [back] on"
      also:
        - "subtitles on"
        - "i want the subtitles on"
        - "can i have subtitles"
        - "i need captions"
      other:
        - "hide the subtitles"
        - "turn the subtitles off"
        - "enlarge the subtitles"
        - "show the answers"
        - "show the subtitle settings"
        - "copy the subtitles"
      remarks:
        - "the subtitles are on"
        - "the subtitles help a lot"

cocktail_machine:
  lists:
    drink: ["mojito", "margarita", "gin and tonic", "daiquiri"]
    cubes: {"from": 2, "to": 8}
  unlisted:
    drink: ["virgin mojito", "frozen margarita", "daiquiri royale", "negroni"]
  intents:
    mix:
      asks:
        - "mix a {drink}"
        - "make a {drink}"
        - "mix [me] up a {drink}"
        - "fix me a {drink}"
      also:
        - "one {drink}"
        - "i'd like a {drink}"
        - "can i have a {drink}"
        - "make it a {drink}"
      other:
        - "cancel a {drink}"
        - "describe a {drink}"
        - "price a {drink}"
        - "mix a {drink} syrup"
        - "make a {drink} label"
        - "pour away a {drink}"
      remarks:
        - "i had a {drink}"
        - "what goes in a {drink}"
    ice:
      asks:
        - "add {cubes} ice cubes"
        - "put in {cubes} ice cubes"
        - "add in {cubes} ice cubes"
        - "drop in {cubes} cubes of ice"
      also:
        - "{cubes} ice cubes"
        - "i want {cubes} ice cubes in it"
        - "can i have {cubes} ice cubes"
        - "make it {cubes} ice cubes"
      other:
        - "remove {cubes} ice cubes"
        - "take out {cubes} ice cubes"
        - "crush {cubes} ice cubes"
        - "add {cubes} sugar cubes"
        - "add {cubes} olives"
        - "add {cubes} ice cube trays"
      remarks:
        - "it has {cubes} ice cubes"
        - "she added {cubes} ice cubes"
    stronger:
      asks:
        - "make it stronger"
        - "mix it stronger"
        - "make the drink stronger"
        - "make it a bit stronger"
      also:
        - "stronger"
        - "i want it stronger"
        - "can i have it stronger"
        - "i'd like my drink stronger"
      other:
        - "make it weaker"
        - "make it sweeter"
        - "make it colder"
        - "make the coffee stronger"
        - "make the next one stronger"
        - "make the fizz stronger"
      remarks:
        - "it was stronger last time"
        - "is it stronger"
    rinse:
      asks:
        - "rinse the shaker"
        - "flush the shaker"
        - "rinse out the shaker"
        - "rinse the whole shaker"
      also:
        - "shaker rinse"
        - "i want the shaker rinsed"
        - "can i have the shaker rinsed"
        - "the shaker needs a rinse"
      other:
        - "fill the shaker"
        - "chill the shaker"
        - "dry the shaker"
        - "rinse the glass"
        - "rinse the shaker stand"
        - "release the shaker"
      remarks:
        - "the shaker is rinsed"
        - "did you rinse the shaker"

vending_machine:
  lists:
    snack: ["crisps", "cola", "peanuts", "chocolate bar"]
    number: {"from": 1, "to": 60}
  unlisted:
    snack: ["diet cola", "salted peanuts", "chocolate bar multipack", "gum"]
  intents:
    vend:
      asks:
        - "dispense the {snack}"
        - "vend the {snack}"
        - "give me the {snack}"
        - "hand over the {snack}"
      also:
        - "{snack} please"
        - "i'd like the {snack}"
        - "can i have the {snack}"
        - "i want the {snack}"
      other:
        - "restock the {snack}"
        - "refund the {snack}"
        - "count the {snack}"
        - "scan the {snack}"
        - "dispense the {snack} voucher"
        - "take back the {snack}"
      remarks:
        - "it dispensed the {snack}"
        - "he bought the {snack}"
    select:
      asks:
        - "select number {number}"
        - "choose number {number}"
        - "select item {number}"
        - "pick out number {number}"
      also:
        - "number {number}"
        - "make it number {number}"
        - "i want number {number}"
        - "can i have number {number}"
      other:
        - "deselect number {number}"
        - "refill number {number}"
        - "disable number {number}"
        - "select shelf {number}"
        - "select machine number {number}"
        - "report number {number}"
      remarks:
        - "number {number} is empty"
        - "i selected number {number} before"
    refund:
      asks:
        - "return my money"
        - "refund my money"
        - "return all my cash"
        - "give my money back"
      also:
        - "money back"
        - "i want my money back"
        - "can i have my money back"
        - "i need a refund"
      other:
        - "keep my money"
        - "count my money"
        - "donate my money"
        - "return my card"
        - "return my bottle"
        - "take my money"
      remarks:
        - "it returned my money"
        - "i got my money back"
    price:
      kind: question
      asks:
        - "what is the price of the {snack}"
        - "what is the cost of the {snack}"
        - "what's the price of the {snack} here"
        - "how much for the {snack}"
      also:
        - "tell me the price of the {snack}"
        - "{snack} price"
        - "i need the price of the {snack}"
        - "can i have the price of the {snack}"
      other:
        - "what is the weight of the {snack}"
        - "what is the brand of the {snack}"
        - "what was the old price of the {snack}"
        - "how much sugar is in the {snack}"
        - "change the price of the {snack}"
        - "lower the price of the {snack}"
      remarks:
        - "the price of the {snack} went up"
        - "i paid for the {snack}"
