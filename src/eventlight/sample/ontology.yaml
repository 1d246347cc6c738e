# The event types of the sample corpus, named Supertype.Subtype, and relations that hold between them in general.
types:
  Disaster.Storm: {description: "Violent weather, such as a gale, a blizzard or a thunderstorm, strikes a place."}
  Disaster.Flood: {description: "Water covers land or enters a building that is normally dry."}
  Disaster.Fire: {description: "A building, a vehicle or land burns out of control."}
  Incident.Crash: {description: "A vehicle collides with something, overturns or leaves its track."}
  Incident.Outage: {description: "The electricity supply to a place fails."}
  Incident.Theft: {description: "Someone steals property, as in a burglary or a robbery."}
  Life.Injure: {description: "A person is physically hurt."}
  Life.Evacuate: {description: "People flee or are moved out of a dangerous place."}
  Justice.Arrest: {description: "A suspect is taken into custody."}
  Justice.Fine: {description: "A court or a regulator orders an offender to pay money."}
  Business.Close: {description: "A business, a building or a route is shut, for a while or for good."}
  Business.Reopen: {description: "A business, a building or a route that was shut opens again."}
  Business.Layoff: {description: "An employer dismisses workers."}
  Business.Strike: {description: "Workers stop work in protest."}
relations:
  - [Disaster.Storm, CAUSE, Disaster.Flood]
  - [Disaster.Storm, CAUSE, Incident.Outage]
  - [Disaster.Storm, CAUSE, Business.Close]
  - [Disaster.Flood, CAUSE, Life.Evacuate]
  - [Disaster.Flood, CAUSE, Business.Close]
  - [Disaster.Fire, CAUSE, Life.Evacuate]
  - [Disaster.Fire, CAUSE, Life.Injure]
  - [Disaster.Fire, CAUSE, Business.Close]
  - [Incident.Crash, CAUSE, Life.Injure]
  - [Incident.Crash, CAUSE, Business.Close]
  - [Incident.Outage, CAUSE, Business.Close]
  - [Incident.Theft, CAUSE, Justice.Arrest]
  - [Incident.Theft, CAUSE, Justice.Fine]
  - [Business.Strike, CAUSE, Business.Close]
  - [Business.Close, CAUSE, Business.Layoff]
  - [Business.Close, BEFORE, Business.Reopen]
  - [Justice.Arrest, BEFORE, Justice.Fine]
  - [Life.Evacuate, BEFORE, Business.Reopen]
  - [Incident.Crash, BEFORE, Justice.Arrest]
  - [Life.Injure, BEFORE, Justice.Fine]
