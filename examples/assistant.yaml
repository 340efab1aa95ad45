# The embedded domain `assistant`: the types {duration}, {time}, {date} and {number}, and free text.
language: en
intents:
  SetTimer:
    data:
      - sentences:
          - "(set|start) (a|the) timer for {duration}"
          - "(set|start) a {duration} timer"
          - "count down {duration}"
  CancelTimer:
    data:
      - sentences:
          - "(cancel|stop) (the|my) timer"
  SetAlarm:
    data:
      - sentences:
          - "set (an|the|my) alarm for {time} [[on] {date}]"
          - "wake me [up] at {time} [[on] {date}]"
          - "wake me [up] [on] {date} at {time}"
  AddReminder:
    data:
      - sentences:
          - "remind me to {reminder} [[on] {date}] [at {time}]"
          - "remind me to {reminder} in {duration}"
          - "remind me ([on] {date} [at {time}]|at {time}|in {duration}) to {reminder}"
          - "(set|add) a reminder to {reminder}"
  AddToList:
    data:
      - sentences:
          - "add {item} to (my|the) [{list}] list"
          - "put {item} on (my|the) [{list}] list"
  RemoveFromList:
    data:
      - sentences:
          - "(remove|delete) {item} from (my|the) [{list}] list"
          - "(take|cross) {item} off (my|the) [{list}] list"
  ReadList:
    data:
      - sentences:
          - "(what's|what is) on (my|the) [{list}] list"
          - "(read|show) [me] (my|the) [{list}] list"
  ShowCalendar:
    data:
      - sentences:
          - "(show|open) my calendar for {date}"
          - "what do I have [on] {date}"
  SetCounter:
    data:
      - sentences:
          - "set the counter to {number}"
  Call:
    data:
      - sentences:
          - "(call|ring) {contact}"
  Dial:
    data:
      - sentences:
          - "(dial|call) [the number] {phone}"
lists:
  contact:
    values: [Mom, Dad, Priya, the office, the dentist]
  list:
    values: [shopping, grocery, to do, packing]
  item:
    wildcard: true
  reminder:
    wildcard: true
  phone:
    digits: 10
