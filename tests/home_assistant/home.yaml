floors: [{name: Upstairs}]
areas:
  - {name: Kitchen}
  - {name: Study, floor: Upstairs, aliases: [Library]}
entities:
  - {name: Worktop, domain: light, area: Kitchen}
  - {name: Window Spot 2, domain: light, area: Kitchen}
  - {name: Banker's Lamp, domain: light, area: Study, aliases: [green lamp]}
  - {name: Toaster, domain: switch, area: Kitchen}
  - {name: Boiler, domain: switch, exposed: false}
  - {name: Cellar Door, domain: lock}
  - {name: Main Gate, domain: cover, device_class: gate}
  - {name: Supper Time, domain: script}
