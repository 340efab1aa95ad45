# A clinic's reception desk, with the built-in types {number}, {duration}, {time} and {date}.
language: en
intents:
  BookAppointment:
    data:
      - sentences:
          - "(book|schedule) (an appointment|a checkup) (for|on) {date} at {time}"
          - "book (him|her|them) in at {time} [on] {date}"
  ShowSchedule:
    data:
      - sentences:
          - "(show|open) the (schedule|diary) for {date}"
          - "who is (booked|coming in) [on] {date}"
  LogArrival:
    data:
      - sentences:
          - "the patient (arrived|checked in) at {time}"
          - "(log|record) an arrival at {time}"
  SetWait:
    data:
      - sentences:
          - "set the (wait|waiting time) to {duration}"
          - "the (doctor|nurse) is running {duration} (late|behind)"
          - "tell the patient to wait [for] {duration}"
  RecordReading:
    data:
      - sentences:
          - "(record|log) a reading of {number:reading}"
          - "the (scale|meter|thermometer) (reads|shows) {number:reading}"
  CallPatient:
    data:
      - sentences:
          - "(call|ring) the patient (on|at) {phone}"
          - "dial [the number] {phone}"
  UnlockCabinet:
    data:
      - sentences:
          - "(unlock|open) the [medicine] cabinet with [code|pin] {pin}"
          - "the cabinet (code|pin) is {pin}"
lists:
  phone:
    digits: 10
  pin:
    digits: 4
