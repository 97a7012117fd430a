<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workflow PUBLIC "-//OpenSymphony Group//DTD OSWorkflow 2.8//EN" "http://www.opensymphony.com/osworkflow/workflow_2_8.dtd">
<workflow>
  <meta name="description">请假申请：经理审批，超过三天再由总监审批；可以退回修改，最后由人事备案。</meta>
  <initial-actions>
    <action id="1" name="发起申请">
      <pre-functions>
        <function type="beanshell">
          <arg name="script">propertySet.setString("applicant", context.getCaller());</arg>
        </function>
      </pre-functions>
      <results>
        <unconditional-result old-status="Finished" status="Underway" step="1" owner="${context.caller}"/>
      </results>
    </action>
  </initial-actions>
  <steps>
    <step id="1" name="填写请假单">
      <actions>
        <action id="11" name="提交">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Finished" status="Queued" step="2" owner="经理"/>
          </results>
        </action>
        <action id="12" name="撤销" finish="true">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="已撤销"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="2" name="经理审批">
      <actions>
        <action id="21" name="同意">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <result old-status="Finished" status="Queued" step="3" owner="总监">
              <conditions type="AND">
                <condition type="beanshell">
                  <arg name="script">transientVars.get("\u5929\u6570") != null &amp;&amp; transientVars.get("\u5929\u6570") > 3</arg>
                </condition>
              </conditions>
            </result>
            <unconditional-result old-status="Finished" status="Queued" step="4" owner="人事"/>
          </results>
        </action>
        <action id="22" name="退回">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="已退回" status="已退回" step="1" owner="${applicant}"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="3" name="总监审批">
      <actions>
        <action id="31" name="同意">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Finished" status="Queued" step="4" owner="人事"/>
          </results>
        </action>
        <action id="32" name="驳回">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="已驳回" status="Finished" step="6"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="4" name="人事备案">
      <actions>
        <action id="41" name="备案">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Finished" status="Finished" step="5"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="5" name="已批准"/>
    <step id="6" name="已驳回"/>
  </steps>
</workflow>
