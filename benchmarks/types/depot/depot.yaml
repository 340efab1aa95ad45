# A delivery depot's dispatch desk, with the built-in types {number}, {duration}, {time} and {date}.
language: en
intents:
  LogWeight:
    data:
      - sentences:
          - "(log|record) a weight of {number:weight} [kilos|pounds]"
          - "the (pallet|load) weighs {number:weight} [kilos|pounds]"
  SetTrailer:
    data:
      - sentences:
          - "set the trailer [temperature] to {number:temperature} [degrees]"
          - "(keep|chill) the cargo (at|to) {number:temperature} [degrees]"
  DelayRoute:
    data:
      - sentences:
          - "(delay|postpone) the (route|run) (by|for) {duration}"
          - "hold the (van|truck|lorry) for {duration}"
          - "the driver is [running] {duration} late"
  BookPickup:
    data:
      - sentences:
          - "(book|schedule) a (pickup|collection) (at|for) {time} [[on] {date}]"
          - "(book|schedule) a (pickup|collection) [on|for] {date} at {time}"
          - "send a (driver|courier) at {time} [[on] {date}]"
  ShowDeliveries:
    data:
      - sentences:
          - "(show|list) [the] deliveries for {date}"
          - "what is going out [on] {date}"
  CallCustomer:
    data:
      - sentences:
          - "(call|ring) the customer (on|at) {phone}"
          - "dial {phone}"
  TrackParcel:
    data:
      - sentences:
          - "(track|find) (parcel|package) [number] {parcel}"
          - "where is (parcel|package) [number] {parcel}"
lists:
  phone:
    digits: 10
  parcel:
    digits: 6
