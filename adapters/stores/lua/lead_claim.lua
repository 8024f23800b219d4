local lead, agent = shard .. 'lead:' .. ARGV[2], ARGV[3]

if is_newer(lead) then return 'newer' end
if call('EXISTS', lead) == 0 then return end
call('HSETNX', lead, 'claimed_by', agent)
return call('HGETALL', lead)
