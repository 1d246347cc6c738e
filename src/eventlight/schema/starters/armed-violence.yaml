# Attacks with weapons, in war and in crime. Copy this file and change it to suit your text.
Shooting:
  description: Someone fires a gun at people.
  roles:
    attacker: who fires the gun
    victim: who is shot
    killed: &killed {description: how many people are killed, type: number}
    injured: &injured {description: how many people are wounded and survive, type: number}
  examples:
    - "[Gunmen](attacker) [opened fire] on a bus [near Quetta](Place), killing [nine passengers](victim, killed)."
    - "[A shopkeeper](victim, killed) was [shot] dead by [two robbers](attacker) [on Friday](Time)."
    - "The [shooting] left [three people](killed) dead and [five](injured) wounded."
    - "[Soldiers](attacker) [fired] on the crowd and wounded [at least 12 people](victim, injured)."
    - "[A teenager](victim, injured) is in hospital after being hit by [gunfire] [outside a bar](Place)."
  not:
    - The film was [shot] in Morocco.
    - The club [fired] its coach after the defeat.
    - His [shot] from the edge of the box hit the post.
    - Police found a rifle in the car.

Bombing:
  description: A bomb, mine or grenade is set off to harm people or property.
  roles:
    attacker: who sets off the bomb
    target: who or what is attacked
    killed: *killed
    injured: *injured
  examples:
    - "A car bomb [exploded] outside [a police station](target) [in Mosul](Place), killing [14 people](killed)."
    - "[A suicide bomber](attacker) [blew himself up] at [a wedding](target) [on Saturday](Time)."
    - "[Forty people](injured) were wounded in the [bombing] of [a market](target)."
    - "[Rebels](attacker) [detonated] a mine under [an army truck](target), and [two soldiers](killed) died."
    - "The bomb [blast] killed [six](killed) and injured [more than 30](injured)."
  not:
    - The film [bombed] at the box office.
    - Sales of electric cars [exploded] last year.
    - A gas leak caused an [explosion] in the kitchen.
    - The volcano [erupted] on Monday.

Airstrike:
  description: Aircraft, drones, missiles or artillery strike a target.
  roles:
    attacker: whose forces strike
    target: who or what is hit
    weapon: what they strike with
    killed: *killed
    injured: *injured
  examples:
    - "[Government](attacker) [jets](weapon) [bombed] [a rebel camp](target) [on Tuesday](Time)."
    - "A [drone](weapon) [strike] killed [seven militants](target, killed) [in Yemen](Place)."
    - "[The army](attacker) [shelled] [the town](target) overnight, wounding [20 civilians](injured)."
    - "[Two missiles](weapon) [hit] [a power plant](target), and [one worker](killed) died."
    - "[At least 30 people](killed) died in [airstrikes] on [the port](target)."
  not:
    - Pilots began a [strike] over pay.
    - A storm [hit] the coast.
    - The agency [launched] a weather satellite.
    - The plane [crashed] soon after take-off.

Clash:
  description: Armed forces or armed groups fight each other.
  roles:
    side: who fights
    killed: *killed
    injured: *injured
  examples:
    - "[Troops](side) [clashed] with [insurgents](side) [near the border](Place) [on Sunday](Time)."
    - "[Eleven soldiers](killed) died in heavy [fighting] with [the militia](side)."
    - "A [gun battle] between [police](side) and [a drug gang](side) left [four](killed) dead and [two](injured) hurt."
    - "[Guerrillas](side) [ambushed] [an army patrol](side), wounding [three soldiers](injured)."
  not:
    - The two candidates [clashed] over taxes in the debate.
    - Crews are [fighting] a forest fire.
    - She lost a long [battle] with cancer.
    - The teams [meet] in the final on Sunday.

Stabbing:
  description: Someone attacks people with a knife or another blade.
  roles:
    attacker: who uses the knife
    victim: who is stabbed
    killed: *killed
    injured: *injured
  examples:
    - "[A man](attacker) [stabbed] [two commuters](victim, injured) [at a station](Place) [on Monday](Time)."
    - "[A student](victim, killed) died in a [stabbing] outside the school."
    - "The [knife attack] left [three people](killed) dead and [seven](injured) injured."
    - "[A farmer](victim, killed) was [hacked] to death by [men with machetes](attacker)."
  not:
    - The bank's website was [hacked].
    - The firm [slashed] its prices.
    - Officers found a knife in his bag.

Abduction:
  description: People are seized and held against their will, as in a kidnapping.
  roles:
    abductor: who seizes them
    victim: who is taken
    taken: {description: how many people are taken, type: number}
  examples:
    - "[Armed men](abductor) [kidnapped] [four aid workers](victim, taken) [in Mali](Place) [last week](Time)."
    - "The [abduction] of [60 pupils](victim, taken) was blamed on [bandits](abductor)."
    - "[Pirates](abductor) [seized] [the captain](victim, taken) and demanded a ransom."
    - "[A journalist](victim, taken) was [taken hostage] by [the rebels](abductor)."
  not:
    - Customs officers [seized] a tonne of cocaine.
    - Police [arrested] two suspects.
    - The injured were [taken] to hospital.
