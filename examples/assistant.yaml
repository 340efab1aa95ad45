# Timers, alarms and calls, with the built-in types {duration}, {time}, {date} and {number}.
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
  phone:
    digits: 10
