# WikiEvents' types at their second level. Detonations keep their own, since they are the commonest.
Attack:
  description: Someone attacks people or a place with physical violence.
  roles: {attacker: who attacks, target: who or what is attacked, instrument: the weapon that is used}
DetonateExplode:
  description: A bomb or other explosive goes off in an attack.
  roles:
    attacker: who sets off the bomb
    target: who or what is bombed
    explosive device: the bomb that explodes
    instrument: what is used to set it off
Die:
  description: A person dies or is killed.
  roles: {victim: who dies, killer: who kills them}
Injure:
  description: A person is wounded or hurt.
  roles: {victim: who is injured, injurer: who injures them, instrument: the weapon that is used}
Contact:
  description: People meet, talk or write to each other, or someone makes a public statement.
  roles:
    participant: who meets or talks with another
    communicator: who makes the public statement
    recipient: who the statement is addressed to
    topic: what it is about
RequestCommand:
  description: Someone asks or orders another to do something.
  roles: {communicator: who asks or orders, recipient: who is asked or ordered, topic: what is asked for}
ThreatenCoerce:
  description: Someone threatens another or forces them to act.
  roles: {communicator: who threatens, recipient: who is threatened}
Transportation:
  description: People or things travel or are moved from one place to another.
  roles:
    transporter: who travels or moves them
    passenger artifact: who or what is moved
    vehicle: the vehicle that is used
    origin: where they start
    destination: where they go
ArrestJailDetain:
  description: A person is arrested, detained or jailed.
  roles: {jailer: who arrests or holds them, detainee: who is arrested}
ChargeIndict:
  description: A person is charged with a crime.
  roles: {prosecutor: who brings the charge, defendant: who is charged, judge court: the judge or court}
TrialHearing:
  description: A court holds a trial or hearing.
  roles: {prosecutor: who prosecutes, defendant: who is tried, judge court: the judge or court}
Convict:
  description: A person is found guilty of a crime.
  roles: {judge court: who finds them guilty, defendant: who is convicted}
Sentence:
  description: A court gives a convicted person their punishment.
  roles: {judge court: who passes the sentence, defendant: who is sentenced}
ReleaseParole:
  description: A prisoner is released.
  roles: {judge court: who releases them, defendant: who is released}
InvestigateCrime:
  description: A crime is investigated.
  roles: {investigator: who investigates, defendant: who is investigated}
GenericCrime:
  description: Someone commits a crime.
  roles: {perpetrator: who commits the crime, victim: who suffers from it}
ExchangeBuySell:
  description: Something is bought, sold or handed over.
  roles:
    giver: who sells or gives it
    recipient: who buys or gets it
    acquired entity: what is bought
    payment barter: what is paid for it
DiseaseOutbreak:
  description: A disease spreads among people.
  roles: {disease: which disease, victim: who falls ill}
Demonstrate:
  description: People gather to protest.
  roles: {demonstrator: who protests, target: who they protest against, regulator: who polices the protest}
ImpedeInterfereWith:
  description: Someone blocks or hinders an action.
  roles: {impeder: who hinders it}
DamageDestroyDisableDismantle:
  description: A building or object is damaged, destroyed, disabled or taken apart.
  roles: {destroyer: who damages or destroys it, artifact: what is damaged or destroyed, instrument: what is used}
ManufactureAssemble:
  description: An object is made or put together.
  roles: {manufacturer assembler: who makes it, artifact: what is made}
Crash:
  description: A vehicle crashes.
  roles: {vehicle: what crashes, crash object: what it hits}
StartPosition:
  description: A person starts a job.
  roles: {employee: who starts the job, position: the job}
EndPosition:
  description: A person leaves or loses a job.
  roles: {employee: who leaves the job}
Intervention:
  description: A patient gets medical treatment.
  roles: {treater: who treats them, patient: who is treated}
Inspection:
  description: Someone watches or inspects something.
  roles: {observer: who watches, observed entity: who or what is watched}
IdentifyCategorize:
  description: Someone establishes who a person is or what a thing is.
  roles: {identifier: who identifies them, identified object: who or what is identified}
Research:
  description: Someone studies a subject.
  roles: {researcher: who does the research}
