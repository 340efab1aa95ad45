# Model-written, without sight of the package's source: requests in home.yaml, worded freely.
# `area` is the satellite's; `states` has every entity that is meant, with the state it must end in.
"would you mind switching on the desk lamp": {area: Office, states: {Desk Lamp: 'on'}}
"I'd love it if you turned the floor lamp on": {area: Living Room, states: {Floor Lamp: 'on'}}
"do me a favor and lock the front door": {area: Hallway, states: {Front Door: locked}}
"could I have the island pendants on please": {area: Kitchen, states: {Island Pendants: 'on'}}
"be a dear and shut the garage door": {area: Kitchen, states: {Garage Door: closed}}
"would you be so kind as to open the office blinds": {area: Office, states: {Office Blinds: open}}
"go ahead and unlock the back door": {area: Kitchen, states: {Back Door: unlocked}}
"can we get the lights on in here": {area: Dining Room, states: {Chandelier: 'on', Sideboard Lamp: 'on', Dining Room Sconces: 'on', China Cabinet Light: 'on'}}
"I need the bathroom fan on": {area: Bathroom, states: {Bathroom Fan: 'on'}}
"let's have the christmas tree on": {area: Living Room, states: {Christmas Tree: 'on'}}
"um could you just turn the space heater off thanks": {area: Office, states: {Space Heater: 'off'}}
"any chance you could close the blackout curtains": {area: Master Bedroom, states: {Blackout Curtains: closed}}
"I want the porch light off now": {area: Hallway, states: {Porch Light: 'off'}}
"okay time to switch off the lava lamp": {area: Emma's Room, states: {Lava Lamp: 'off'}}
"make sure the side door is locked": {area: Garage, states: {Side Door: locked}}
"kill the lights": {area: Game Room, states: {Game Room Ceiling: 'off', Pool Table Light: 'off', Neon Sign: 'off', Bar Lights: 'off', Dartboard Light: 'off', LIFX Beam: 'off'}}
"put the kettle on": {area: Kitchen, states: {Kettle: 'on'}}
"fire up the coffee machine": {area: Kitchen, states: {Coffee Maker: 'on'}}
"shut off the pool pump": {area: Garden, states: {Pool Pump: 'off'}}
"cut the power to the iron": {area: Laundry Room, states: {Iron: 'off'}}
"pop the reading lamp on": {area: Living Room, states: {Reading Lamp: 'on'}}
"power down the pinball machine": {area: Game Room, states: {Pinball Machine: 'off'}}
"roll up the garage door": {area: Garage, states: {Garage Door: open}}
"pull down the kitchen blinds": {area: Kitchen, states: {Kitchen Blinds: closed}}
"bolt the back door": {area: Living Room, states: {Back Door: locked}}
"get the dehumidifier going": {area: Laundry Room, states: {Dehumidifier: 'on'}}
"put out the night light": {area: Nursery, states: {Night Light: 'off'}}
"flick the vanity lights on": {area: Bathroom, states: {Vanity Lights: 'on'}}
"lock up the front door for the night": {area: Master Bedroom, states: {Front Door: locked}}
"give me some light in the garage": {area: Hallway, states: {Garage Light: 'on', Workbench Light: 'on', Shop Light 1: 'on', Shop Light 2: 'on'}}
"turn on the floor lamp I mean the reading lamp": {area: Living Room, states: {Reading Lamp: 'on'}}
"switch on the kitchen lights no the hallway lights": {area: Dining Room, states: {Hallway Ceiling: 'on', Console Lamp: 'on', Stair Lights: 'on', Coat Closet Light: 'on', Entry Light: 'on'}}
"unlock the front door sorry the back door": {area: Office, states: {Back Door: unlocked}}
"open the office blinds no wait close them": {area: Office, states: {Office Blinds: closed}}
"turn on no turn off the desk fan": {area: Office, states: {Desk Fan: 'off'}}
"turn off the washing machine or rather the dryer": {area: Laundry Room, states: {Dryer: 'off'}}
"switch on the the um the towel warmer": {area: Bathroom, states: {Towel Warmer: 'on'}}
"close the guest room blinds actually make that the living room blinds": {area: Hallway, states: {Living Room Blinds: closed}}
"turn off Tom's bedside lamp no Sarah's": {area: Master Bedroom, states: {Sarah's Bedside Lamp: 'off'}}
"put on the patio lights scratch that the string lights": {area: Garden, states: {String Lights: 'on'}}
"turn on the porch light and lock the front door": {area: Hallway, states: {Porch Light: 'on', Front Door: locked}}
"close the garage door then turn off the workbench light": {area: Garage, states: {Garage Door: closed, Workbench Light: 'off'}}
"switch the kettle on and open the kitchen blinds": {area: Kitchen, states: {Kettle: 'on', Kitchen Blinds: open}}
"lights off and night light on": {area: Bathroom, states: {Bathroom Ceiling: 'off', Vanity Lights: 'off', Shower Light: 'off', Mirror Light: 'off', Night Light: 'on'}}
"turn off the printer turn on the desk lamp": {area: Office, states: {Printer: 'off', Desk Lamp: 'on'}}
"unlock the back door and put the patio lights on": {area: Kitchen, states: {Back Door: unlocked, Patio Lights: 'on'}}
"shut the skylight and also switch off the attic light": {area: Landing, states: {Skylight: closed, Attic Light: 'off'}}
"turn the xbox off and the neon sign on": {area: Game Room, states: {Xbox: 'off', Neon Sign: 'on'}}
"lock the front door close the garage door and turn off the stair lights": {area: Master Bedroom, states: {Front Door: locked, Garage Door: closed, Stair Lights: 'off'}}
"open the driveway gate and while you're at it turn on the driveway lights": {area: Hallway, states: {Driveway Gate: open, Driveway Lights: 'on'}}
"turn on the hall and kitchen lights": {area: Living Room, states: {Hallway Ceiling: 'on', Console Lamp: 'on', Stair Lights: 'on', Coat Closet Light: 'on', Entry Light: 'on', Kitchen Ceiling: 'on', Island Pendants: 'on', Under Cabinet Lights: 'on', Sink Light: 'on', Pantry Light: 'on', Breakfast Nook Lamp: 'on'}}
"lock the front and back doors": {area: Master Bedroom, states: {Front Door: locked, Back Door: locked}}
"switch off the washing machine and the dryer": {area: Laundry Room, states: {Washing Machine: 'off', Dryer: 'off'}}
"close the kitchen and office blinds": {area: Hallway, states: {Kitchen Blinds: closed, Office Blinds: closed}}
"turn the fountain and the path lights on": {area: Garden, states: {Fountain: 'on', Path Lights: 'on'}}
"turn off the lights in the office and the garage": {area: Kitchen, states: {Office Ceiling: 'off', Desk Lamp: 'off', Elgato Key Light: 'off', Monitor Light Bar: 'off', Nanoleaf: 'off', Garage Light: 'off', Workbench Light: 'off', Shop Light 1: 'off', Shop Light 2: 'off'}}
"switch on the humidifier the electric blanket and the white noise machine": {area: Master Bedroom, states: {Humidifier: 'on', Electric Blanket: 'on', White Noise Machine: 'on'}}
"turn on shop lights one and two": {area: Garage, states: {Shop Light 1: 'on', Shop Light 2: 'on'}}
"unlock both the side door and the back door": {area: Kitchen, states: {Side Door: unlocked, Back Door: unlocked}}
"turn off the chandelier and the sideboard lamp too": {area: Dining Room, states: {Chandelier: 'off', Sideboard Lamp: 'off'}}
